package frond.topologies.generate;

import frond.topologies.model.Arc;
import frond.topologies.model.Demands;
import frond.topologies.model.Demands.Demand;
import frond.topologies.model.Link;
import frond.topologies.model.LinkProperties;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.support.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Puts hosts on a network that has none. They come after the switches, switch by switch.
 *
 * <p>Their links have no delay, and the network's own demands are shared out among them.
 */
public final class Hosts {
  private Hosts() {}

  /** The network with {@code each} hosts on every switch. Its demands move to those hosts. */
  public static Loaded onEverySwitch(Loaded loaded, int each) {
    Topology bare = loaded.topology();
    requireNone(bare);
    return new Loaded(
        attach(bare, bare.nodeCount(), each),
        loaded.format(),
        loaded.notes(),
        loaded.demands().map(demands -> amongHosts(demands, bare.nodeCount(), each)));
  }

  public static void requireNone(Topology topology) {
    if (topology.hasHosts()) {
      throw BadInputException.in(topology.name(), "it has its own hosts; drop --hosts");
    }
  }

  /** The network with {@code each} hosts on each of its first {@code switches} nodes. */
  static Topology attach(Topology bare, int switches, long each) {
    double added = (double) switches * each;
    new Wiring(bare.name()).reserve(bare.nodeCount() + added, bare.linkCount() + added);
    boolean numbered =
        IntStream.range(0, bare.nodeCount())
            .allMatch(node -> bare.nodeName(node).equals(Integer.toString(node)));
    // A host stands beside its switch, so its link must not take the median of the long ones.
    Arc cable = LinkProperties.hasDelays(bare) ? new Arc(null, 0.0, null) : Arc.PLAIN;
    List<Node> nodes = new ArrayList<>(bare.nodes());
    List<Link> links = new ArrayList<>(bare.links());
    for (int node = 0; node < switches; node++) {
      for (long host = 1; host <= each; host++) {
        links.add(Link.between(node, nodes.size(), cable, cable));
        nodes.add(
            Node.ofHost(
                numbered
                    ? Integer.toString(nodes.size())
                    : unused(bare, bare.nodeName(node) + "-h" + host)));
      }
    }
    return new Topology(bare.name(), nodes, links);
  }

  private static String unused(Topology bare, String name) {
    return bare.findNode(name).isEmpty() ? name : unused(bare, name + "_");
  }

  /** The n-th hosts of two switches exchange an equal part of what the switches did. */
  private static Demands amongHosts(Demands demands, int firstHost, int each) {
    List<Demand> pairs = new ArrayList<>();
    for (Demand pair : demands.pairs()) {
      for (int host = 0; host < each; host++) {
        pairs.add(
            new Demand(
                firstHost + pair.source() * each + host,
                firstHost + pair.destination() * each + host,
                pair.amount() / each));
      }
    }
    return new Demands(pairs);
  }
}
