package frond.topologies.infiniband;

import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * InfiniBand routes to a LID, where frond routes to a node. This gives an adapter one host for each
 * thing that it can be addressed as. Nodes and ports keep their numbers.
 */
public final class Adapters {
  private final Topology fabric;
  private final List<Node> nodes;
  private final List<Link> links;
  private final Set<String> addedNames = new HashSet<>();

  public Adapters(Topology fabric) {
    this.fabric = fabric;
    nodes = new ArrayList<>(fabric.nodes());
    links = new ArrayList<>(fabric.links());
  }

  /** The fabric with a host "name/port" for each port of an adapter that has several cabled. */
  public static Topology onePortEach(Topology fabric) {
    Adapters adapters = new Adapters(fabric);
    for (int node = 0; node < fabric.nodeCount(); node++) {
      if (fabric.isHost(node) && fabric.degree(node) > 1) {
        adapters.split(node);
      }
    }
    return adapters.topology();
  }

  /** Adds a host "name+offset" beside a one-port host, on a link of its own, as the next node. */
  public void addAlias(int host, int offset, Address address) {
    int channel = fabric.channel(host, 0);
    int alias = nodes.size();
    nodes.add(host(host, "+" + offset, Map.of(Address.key(portOf(channel)), address.text())));
    links.add(moved(links.get(fabric.linkOf(channel)), host, alias));
  }

  public Topology topology() {
    return addedNames.isEmpty() ? fabric : new Topology(fabric.name(), nodes, links);
  }

  private void split(int adapter) {
    for (int port = 0; port < fabric.degree(adapter); port++) {
      int channel = fabric.channel(adapter, port);
      String key = Address.key(portOf(channel));
      String address = fabric.node(adapter).attributes().get(key);
      Node host =
          host(adapter, "/" + portOf(channel), address == null ? Map.of() : Map.of(key, address));
      if (port == 0) {
        nodes.set(adapter, host);
      } else {
        int link = fabric.linkOf(channel);
        links.set(link, moved(links.get(link), adapter, nodes.size()));
        nodes.add(host);
      }
    }
  }

  private String portOf(int channel) {
    return Objects.requireNonNullElse(fabric.portName(channel), "" + (fabric.portOut(channel) + 1));
  }

  private Node host(int original, String suffix, Map<String, String> attributes) {
    String name = fabric.nodeName(original) + suffix;
    while (fabric.findNode(name).isPresent() || !addedNames.add(name)) {
      name += suffix;
    }
    Node adapter = fabric.node(original);
    Map<String, String> all = new HashMap<>(attributes);
    all.compute(Address.ADAPTER_GUID, (key, none) -> adapter.attributes().get(key));
    return new Node(name, Node.Role.HOST, adapter.coordinates(), all);
  }

  private static Link moved(Link link, int from, int to) {
    Link.End a = link.a().node() == from ? new Link.End(to, link.a().portName()) : link.a();
    Link.End b = link.b().node() == from ? new Link.End(to, link.b().portName()) : link.b();
    return new Link(a, b, link.forward(), link.backward());
  }
}
