package frond.plan;

import frond.topologies.model.Topology;
import java.util.BitSet;
import java.util.Optional;

/** Recognises tables that keep to a forest, as any do in a tree, and tree labelling's anywhere. */
public final class UsedForest {
  /** Tree labelling makes two entries for each link, and a few more do no harm. */
  private static final int MOST_ENTRIES_PER_NODE = 4;

  private UsedForest() {}

  /**
   * The links, by index, of a forest that the tables never leave; empty if there is none, or if the
   * network has cycles and the tables are too large to be worth a look.
   */
  public static Optional<BitSet> of(Routes routes) {
    Topology topology = routes.topology();
    BitSet links = new BitSet();
    if (topology.isForest()) {
      links.set(0, topology.linkCount());
      links.andNot(topology.linksDown());
      return Optional.of(links);
    }
    if (routes.groups() > 0
        || routes.entries() > (long) MOST_ENTRIES_PER_NODE * topology.nodeCount()) {
      return Optional.empty();
    }
    for (int node = 0; node < topology.nodeCount(); node++) {
      for (IntervalTable.Entry entry : routes.table(node).entries()) {
        int link = topology.linkOf(topology.channel(node, entry.port()));
        links.set(link, !topology.isDown(link));
      }
    }
    return links.cardinality() < topology.nodeCount()
            && topology.withLinksDown(link -> !links.get(link)).isForest()
        ? Optional.of(links)
        : Optional.empty();
  }
}
