package frond.emulator.hardware;

import frond.topologies.support.BadInputException;
import java.util.List;
import java.util.random.RandomGenerator;

/** The sizes of packets on the wire, each with its share of the packets. */
public record PacketSizes(List<Share> shares) {
  public static final int MOST_BYTES = 1 << 18;

  public static final PacketSizes DEFAULT = fixed(1500);

  /** The simple Internet mix, 7:4:1. */
  public static final PacketSizes IMIX =
      new PacketSizes(List.of(new Share(64, 7), new Share(594, 4), new Share(1518, 1)));

  /** A size, and its weight among the others. */
  public record Share(int bytes, double weight) {
    public Share {
      if (bytes < 1 || bytes > MOST_BYTES) {
        throw new BadInputException("a packet has 1 to " + MOST_BYTES + " bytes, not " + bytes);
      }
      if (!(weight > 0 && Double.isFinite(weight))) {
        throw new BadInputException("a packet size's weight must be above 0, not " + weight);
      }
    }
  }

  /** Scales the weights so that they add up to 1. */
  public PacketSizes {
    if (shares.isEmpty()) {
      throw new BadInputException("packets need a size");
    }
    double total = shares.stream().mapToDouble(Share::weight).sum();
    shares = shares.stream().map(s -> new Share(s.bytes(), s.weight() / total)).toList();
  }

  public static PacketSizes fixed(int bytes) {
    return new PacketSizes(List.of(new Share(bytes, 1)));
  }

  public double mean() {
    return shares.stream().mapToDouble(share -> share.bytes() * share.weight()).sum();
  }

  /** The variance of a size over the square of the mean. */
  public double relativeVariance() {
    double mean = mean();
    return shares.stream().mapToDouble(s -> s.weight() * Math.pow(s.bytes() / mean - 1, 2)).sum();
  }

  public int smallest() {
    return shares.stream().mapToInt(Share::bytes).min().orElseThrow();
  }

  public int draw(RandomGenerator random) {
    int last = shares.size() - 1;
    double left = last == 0 ? 0 : random.nextDouble();
    for (int at = 0; at < last; at++) {
      left -= shares.get(at).weight();
      if (left < 0) {
        return shares.get(at).bytes();
      }
    }
    return shares.get(last).bytes();
  }
}
