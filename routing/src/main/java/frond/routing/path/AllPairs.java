package frond.routing.path;

import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.Locale;

/** The limit on work that looks at every pair of nodes. */
public final class AllPairs {
  /** The most nodes whose pairs are ever looked at. */
  public static final int MOST_NODES = 65_000;

  private AllPairs() {}

  /**
   * Refuses, before any work is done, a job that is past the limit or cannot fit in memory.
   *
   * @param job what needs the pairs, as the subject of a sentence
   */
  public static void requireRoom(Topology topology, String job, int nodes, double bytesPerPair) {
    double needed = bytesPerPair * nodes * nodes / (1 << 20);
    long available = Runtime.getRuntime().maxMemory() >> 20;
    if (nodes <= MOST_NODES && needed <= available) {
      return;
    }
    String obstacle =
        nodes > MOST_NODES
            ? String.format(Locale.ROOT, "and the limit is %,d nodes; use", MOST_NODES)
            : String.format(
                Locale.ROOT,
                "which takes %,.0f MiB where Java may use %,d; raise -Xmx in FROND_JAVA_OPTS, or use",
                needed,
                available);
    throw BadInputException.in(
        topology.name(),
        String.format(
            Locale.ROOT,
            "%s needs all pairs of %,d nodes, %s `scheme` tree or ils, which take linear time",
            job,
            nodes,
            obstacle));
  }
}
