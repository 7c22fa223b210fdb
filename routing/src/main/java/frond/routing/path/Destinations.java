package frond.routing.path;

import frond.topologies.model.Topology;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** Chooses the destinations to look at where all would take too long. */
public final class Destinations {
  private Destinations() {}

  /** The steps that one search or one walk of a network takes. */
  public static long stepsEach(Topology topology) {
    return Math.max(1, topology.nodeCount() + 2L * topology.workingLinkCount());
  }

  /** All endpoints if there are at most {@code most}; else one from each of so many equal parts. */
  public static int[] atMost(Topology topology, long most) {
    return atMost(topology.endpoints(), most);
  }

  /** The same among these nodes. */
  public static int[] atMost(int[] nodes, long most) {
    if (nodes.length <= most) {
      return nodes;
    }
    Random random = new Random(0); // a fixed step would fall in with the period of a mesh
    int[] bounds =
        IntStream.rangeClosed(0, (int) most)
            .map(part -> (int) (part * (long) nodes.length / most))
            .toArray();
    int[] sample = new int[(int) most];
    Arrays.setAll(sample, part -> nodes[random.nextInt(bounds[part], bounds[part + 1])]);
    return sample;
  }
}
