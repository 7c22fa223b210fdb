package frond.plan;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The ports among which an entry shares its packets, ascending, each with a whole weight. */
public final class PortSet {
  /** The most that an OpenFlow bucket can weigh. */
  public static final int MOST_WEIGHT = 65_535;

  private static final List<PortSet> SINGLES =
      IntStream.range(0, 128).mapToObj(PortSet::single).toList();

  private final int[] ports;
  private final int[] weights; // with no common divisor, so that equal shares make equal sets

  private PortSet(int[] ports, int[] weights) {
    this.ports = ports;
    this.weights = weights;
  }

  /** One port, which allocates nothing if its number is usual. */
  public static PortSet of(int port) {
    return port < SINGLES.size() ? SINGLES.get(port) : single(port);
  }

  private static PortSet single(int port) {
    return new PortSet(new int[] {port}, new int[] {1});
  }

  /** Different ports, in any order, with equal shares. */
  public static PortSet of(int... ports) {
    int[] weights = new int[ports.length];
    Arrays.fill(weights, 1);
    return weighted(ports, weights);
  }

  /** Different ports, in any order, whose shares are as their weights. */
  public static PortSet weighted(int[] ports, int[] weights) {
    if (ports.length == 0 || ports.length != weights.length) {
      throw new IllegalArgumentException(
          weights.length + " weights for " + ports.length + " ports");
    }
    int[] sorted = ports.clone();
    int[] shares = weights.clone();
    IntArrays.quickSort(sorted, shares);
    int divisor = 0;
    for (int at = 0; at < sorted.length; at++) {
      if (at > 0 && sorted[at - 1] == sorted[at]) {
        throw new IllegalArgumentException("port " + sorted[at] + " is listed twice");
      }
      if (shares[at] < 1 || shares[at] > MOST_WEIGHT) {
        throw new IllegalArgumentException("a weight of " + shares[at]);
      }
      divisor = greatestCommonDivisor(divisor, shares[at]);
    }
    for (int at = 0; at < shares.length; at++) {
      shares[at] /= divisor;
    }
    return new PortSet(sorted, shares);
  }

  private static int greatestCommonDivisor(int a, int b) {
    return b == 0 ? a : greatestCommonDivisor(b, a % b);
  }

  public int size() {
    return ports.length;
  }

  public int port(int at) {
    return ports[at];
  }

  public int weight(int at) {
    return weights[at];
  }

  public IntStream ports() {
    return Arrays.stream(ports);
  }

  public boolean contains(int port) {
    return indexOf(port) >= 0;
  }

  /** A port's place in the set; negative if it has none. */
  public int indexOf(int port) {
    return Arrays.binarySearch(ports, port);
  }

  /** Those that are accepted, with their weights; empty if there is none. */
  public Optional<PortSet> filter(IntPredicate kept) {
    int[] keptPorts = new int[ports.length];
    int[] keptWeights = new int[ports.length];
    int count = 0;
    for (int at = 0; at < ports.length; at++) {
      if (kept.test(ports[at])) {
        keptPorts[count] = ports[at];
        keptWeights[count++] = weights[at];
      }
    }
    if (count == 0 || count == ports.length) {
      return count == 0 ? Optional.empty() : Optional.of(this);
    }
    return Optional.of(
        weighted(Arrays.copyOf(keptPorts, count), Arrays.copyOf(keptWeights, count)));
  }

  /** Whether all ports have the same share. */
  public boolean isEven() {
    return Arrays.stream(weights).allMatch(weight -> weight == 1);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof PortSet set
        && Arrays.equals(ports, set.ports)
        && Arrays.equals(weights, set.weights);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(ports) + Arrays.hashCode(weights);
  }

  @Override
  public String toString() {
    return Arrays.toString(ports) + (isEven() ? "" : " weighing " + Arrays.toString(weights));
  }
}
