package frond.emulator.engine;

import frond.emulator.hardware.Dimensions;
import frond.emulator.hardware.Spread;
import frond.plan.Forwarder;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.stream.IntStream;

/**
 * Picks among a forwarder's choices, as a {@link Spread} says. The choices divide a circle by their
 * weights, and a packet takes the one at its point. A flow's point is a hash. Otherwise each node
 * moves a destination's point on by the golden ratio for each packet, which shares out even a few
 * packets evenly under any weights, and falls into step with no periodic traffic.
 */
public final class Spreader {
  private static final int GOLDEN_RATIO = 0x9E3779B9;
  private static final int POINTS_PER_NODE = 256;
  private static final int MOST_POINTS = 1 << 18;

  /**
   * Queues are compared in grades of half a buffer, and of at most so many packets. To chase
   * smaller differences undoes the even turns that the links further on depend on: a permutation on
   * a fat tree of 128 hosts then gets 0.89 in place of 0.95.
   */
  private static final int MOST_PACKETS_PER_GRADE = Dimensions.PACKETS_PER_LINK / 2;

  private final Spread spread;
  private final int packetsPerGrade;

  private final Topology topology;
  private final Channel[] channels;
  private final int[] points; // by a hash of node and destination; some pairs share one
  private final int[] weights; // of the choices that are still in the running

  Spreader(Spread spread, Fabric fabric) {
    this.spread = spread;

    topology = fabric.topology;
    channels = fabric.channels;
    packetsPerGrade =
        fabric.hardware.bufferSizes().stream()
            .map(size -> Math.max(1, size / 2))
            .reduce(MOST_PACKETS_PER_GRADE, Math::min);
    long wanted = spread == Spread.FLOW ? 1 : (long) POINTS_PER_NODE * topology.nodeCount();
    points = new int[HashCommon.nextPowerOfTwo((int) Math.min(MOST_POINTS, wanted))];
    weights =
        new int[IntStream.range(0, topology.nodeCount()).map(topology::degree).max().orElse(0)];
  }

  /** What tells a flow from all others, as its five-tuple would. */
  public static long flowKey(int source, int destination, long flowId) {
    return HashCommon.murmurHash3(hash(source, destination) + flowId);
  }

  private static long hash(int one, int other) {
    return HashCommon.murmurHash3(((long) one << Integer.SIZE) | other);
  }

  /** A flow's choice. The hash takes in the node, so that each tier chooses apart from the last. */
  public static int choiceOfFlow(Forwarder answer, long flowKey, int node) {
    return choiceAt(answer, (int) HashCommon.murmurHash3(flowKey + node));
  }

  private static int choiceAt(Forwarder answer, int point) {
    long total = answer.totalWeight();
    long left = scaled(point, total);
    if (total == answer.choices()) {
      return (int) left; // equal shares need no search, whose end a processor cannot predict
    }
    int choice = 0;
    while (left >= answer.weight(choice)) {
      left -= answer.weight(choice++);
    }
    return choice;
  }

  private static long scaled(int point, long totalWeight) {
    return (Integer.toUnsignedLong(point) * totalWeight) >>> Integer.SIZE;
  }

  /**
   * One of the so many choices of the forwarder's last answer.
   *
   * @param again whether its first choice was down. It then takes a point that is unrelated to the
   *     first, or all of that port's packets would go to its neighbour on the circle.
   */
  int choose(Forwarder answer, int choices, int node, Packet packet, boolean again) {
    int salt = again ? ~node : node;
    return switch (spread) {
      case FLOW -> choiceOfFlow(answer, packet.flow, salt);
      case PACKET -> choiceAt(answer, nextPoint(salt, packet.destination));
      case ADAPTIVE -> leastLoaded(answer, choices, node, nextPoint(salt, packet.destination));
    };
  }

  private int nextPoint(int node, int destination) {
    long hash = hash(node, destination);
    int at = (int) hash & (points.length - 1);
    points[at] += GOLDEN_RATIO;
    return points[at] + (int) (hash >>> Integer.SIZE);
  }

  private int leastLoaded(Forwarder answer, int choices, int node, int point) {
    int firstChannel = topology.channel(node, 0);
    int first = 0; // the first of the least loaded so far
    long least = 0;
    long total = 0;
    for (int choice = 0; choice < choices; choice++) {
      long load = channels[firstChannel + answer.port(choice)].waiting / packetsPerGrade;
      long excess = load * answer.weight(first) - least * answer.weight(choice);
      if (choice == 0 || excess < 0) {
        first = choice;
        least = load;
        total = 0;
      }
      weights[choice] = choice == first || excess == 0 ? answer.weight(choice) : 0;
      total += weights[choice];
    }
    if (total == answer.totalWeight()) {
      return choiceAt(answer, point);
    }
    long left = scaled(point, total);
    int choice = first;
    while (left >= weights[choice]) {
      left -= weights[choice++];
    }
    return choice;
  }
}
