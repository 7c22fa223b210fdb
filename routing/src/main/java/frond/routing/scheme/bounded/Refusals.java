package frond.routing.scheme.bounded;

import frond.plan.request.Bounds;
import frond.routing.scheme.compact.Junction;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.Locale;

/** Tells a bound on entries that no tables can meet from one for which none were found. */
public final class Refusals {
  private Refusals() {}

  /** Refuses, in linear time, a bound that the shape of the network rules out. */
  public static void requirePossible(Topology topology, Bounds bounds) {
    if (!bounds.limitsEntries()) {
      return;
    }
    Junction junction = Junction.largest(topology).orElse(null);
    if (junction != null && junction.parts() > bounds.maxEntries()) {
      throw BadInputException.in(
          topology.name(),
          String.format(
              Locale.ROOT,
              "no tables fit `maxEntries` %d: node %s alone joins %d parts of the network, and"
                  + " needs an entry for each; `maxStretch` keeps the average table small",
              bounds.maxEntries(),
              topology.nodeName(junction.node()),
              junction.parts()));
    }
  }

  /** For a search that failed, where shortest routes need {@code enough} entries at a node. */
  public static BadInputException notFound(Topology topology, Bounds bounds, int enough) {
    return BadInputException.in(
        topology.name(),
        String.format(
            Locale.ROOT,
            "found no tables within `maxEntries` %d%s; shortest routes fit in %d, and"
                + " 'frond compare --frontier' shows what lies between",
            bounds.maxEntries(),
            bounds.limitsStretch() ? " and the bound on stretch" : "",
            enough));
  }
}
