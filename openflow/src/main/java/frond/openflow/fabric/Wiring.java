package frond.openflow.fabric;

import frond.openflow.net.DeviceId;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How any topology is built from switches. They keep the datapath ids and port numbers that the
 * topology states, if it states a full set; otherwise both count from 1 in the topology's order.
 */
public final class Wiring {
  /** Open vSwitch takes port numbers below 65,280. */
  private static final Pattern PORT = Pattern.compile("[1-9]\\d{0,3}");

  private Wiring() {}

  /** A Mininet host has one interface, so a host keeps only its first link to a switch. */
  public static Fabric of(Topology topology, Consumer<String> notes) {
    Topology plain = withSingleHomedHosts(topology);
    int leftOut = topology.linkCount() - plain.linkCount();
    if (leftOut > 0) {
      notes.accept(
          "%s: each host uses only its first link to a switch; links left out: %d"
              .formatted(topology.name(), leftOut));
    }
    Topology wired = new Topology(plain.name(), nodes(plain), links(plain));
    return new Fabric(leftOut > 0 ? wired : wired.withLinksDown(topology::isDown));
  }

  private static Topology withSingleHomedHosts(Topology topology) {
    Set<Integer> homed = new HashSet<>();
    Set<Integer> spare = new HashSet<>();
    for (int index = 0; index < topology.linkCount(); index++) {
      Link link = topology.links().get(index);
      int[] hosts =
          IntStream.of(link.a().node(), link.b().node()).filter(topology::isHost).toArray();
      if (hosts.length == 2 || (hosts.length == 1 && !homed.add(hosts[0]))) {
        spare.add(index);
      }
    }
    return topology.withoutLinks(spare::contains);
  }

  private static List<Node> nodes(Topology topology) {
    List<Node> switches =
        topology.nodes().stream().filter(node -> node.role() == Node.Role.SWITCH).toList();
    boolean stated =
        switches.stream().flatMap(node -> statedId(node).stream()).distinct().count()
            == switches.size();
    List<Node> nodes = new ArrayList<>();
    int count = 0;
    for (Node node : topology.nodes()) {
      Map<String, String> attributes = new HashMap<>(node.attributes());
      if (node.role() == Node.Role.SWITCH) {
        DeviceId id = stated ? statedId(node).orElseThrow() : new DeviceId(++count);
        attributes.put(Fabric.DPID, id.toString());
      }
      nodes.add(new Node(node.name(), node.role(), node.coordinates(), attributes));
    }
    return nodes;
  }

  /** As ONOS, Floodlight or Mininet writes it. Open vSwitch does not take 0. */
  private static Optional<DeviceId> statedId(Node node) {
    String digits = node.attributes().getOrDefault(Fabric.DPID, "").replaceAll("^of:|:", "");
    return DeviceId.parse("of:" + "0".repeat(Math.max(0, 16 - digits.length())) + digits)
        .filter(id -> id.value() != 0);
  }

  private static List<Link> links(Topology topology) {
    String[] names = new String[topology.channelCount()];
    for (int node = 0; node < topology.nodeCount(); node++) {
      int first = topology.channel(node, 0);
      int degree = topology.degree(node);
      List<String> stated =
          IntStream.range(first, first + degree)
              .mapToObj(channel -> String.valueOf(topology.portName(channel)))
              .filter(PORT.asMatchPredicate())
              .distinct()
              .toList();
      for (int port = 0; port < degree; port++) {
        names[first + port] = stated.size() == degree ? stated.get(port) : "" + (port + 1);
      }
    }
    int[] portsUsed = new int[topology.nodeCount()];
    List<Link> links = new ArrayList<>();
    for (Link link : topology.links()) {
      int a = link.a().node();
      int b = link.b().node();
      Link.End endA = new Link.End(a, names[topology.channel(a, portsUsed[a]++)]);
      Link.End endB = new Link.End(b, names[topology.channel(b, portsUsed[b]++)]);
      links.add(new Link(endA, endB, link.forward(), link.backward()));
    }
    return links;
  }
}
