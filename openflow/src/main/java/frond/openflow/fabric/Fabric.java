package frond.openflow.fabric;

import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.NetworkGraph;
import frond.openflow.net.PortNumber;
import frond.topologies.model.Arc;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A topology in which every switch has a datapath id and every port an OpenFlow number. Both are
 * kept in the topology itself, so they are in any plan that is saved. A host has at most one link.
 */
public final class Fabric {
  public static final Fabric EMPTY = new Fabric(new Topology("network", List.of(), List.of()));

  /** The attribute that holds a switch's datapath id. */
  static final String DPID = "dpid";

  private final Topology topology;
  private final DeviceId[] devices; // by node; null for a host
  private final Map<DeviceId, Integer> nodeByDevice = new HashMap<>();
  private final Set<DeviceLink> links = new LinkedHashSet<>();

  /** The topology must come from another fabric, or from {@link Wiring}. */
  public Fabric(Topology topology) {
    this.topology = topology;
    devices = new DeviceId[topology.nodeCount()];
    for (int node : switches().toArray()) {
      String id = Objects.requireNonNull(topology.node(node).attributes().get(DPID));
      devices[node] = DeviceId.parse(id).orElseThrow();
      nodeByDevice.put(devices[node], node);
    }
    for (int index = 0; index < topology.linkCount(); index++) {
      Link link = topology.links().get(index);
      if (joinsSwitches(link) && !topology.isDown(index)) {
        links.add(cable(link));
        links.add(cable(link).reversed());
      }
    }
  }

  public Topology topology() {
    return topology;
  }

  /** The nodes that are no hosts. */
  public IntStream switches() {
    return IntStream.range(0, topology.nodeCount()).filter(node -> !topology.isHost(node));
  }

  /** Only a switch has one. */
  public DeviceId device(int node) {
    return Objects.requireNonNull(devices[node]);
  }

  public OptionalInt node(DeviceId device) {
    Integer node = nodeByDevice.get(device);
    return node == null ? OptionalInt.empty() : OptionalInt.of(node);
  }

  /** The number of a switch's port. */
  public PortNumber port(int node, int port) {
    return number(topology.portName(topology.channel(node, port)));
  }

  /** The endpoints whose packets end at a switch: the switch itself, or else its hosts. */
  public List<Integer> endpointsAt(int node) {
    return topology.isEndpoint(node)
        ? List.of(node)
        : IntStream.range(0, topology.degree(node))
            .map(port -> topology.neighbour(node, port))
            .filter(topology::isHost)
            .boxed()
            .toList();
  }

  /** The endpoint that stands for a host at this port: its own node, or another at the switch. */
  public OptionalInt endpointFor(ConnectPoint location) {
    Integer node = nodeByDevice.get(location.device());
    if (node == null) {
      return OptionalInt.empty();
    }
    List<Integer> here = endpointsAt(node);
    for (int endpoint : here) {
      if (endpoint == node || attachment(endpoint).equals(location)) {
        return OptionalInt.of(endpoint);
      }
    }
    return here.isEmpty() ? OptionalInt.empty() : OptionalInt.of(here.get(0));
  }

  /** Where a host that has a link is plugged in. */
  public ConnectPoint attachment(int host) {
    int channel = topology.channel(host, 0);
    int node = topology.head(channel);
    return new ConnectPoint(device(node), port(node, topology.portIn(channel)));
  }

  /** A channel as a link between switches; empty if it has a host at either end. */
  public Optional<DeviceLink> link(int channel) {
    Link link = topology.links().get(topology.linkOf(channel));
    return Optional.of(link)
        .filter(this::joinsSwitches)
        .map(this::cable)
        .map(cable -> link.a().node() == topology.tail(channel) ? cable : cable.reversed());
  }

  /** The links between switches that are up, in both directions. */
  public Set<DeviceLink> links() {
    return links;
  }

  public NetworkGraph graph() {
    return new NetworkGraph(nodeByDevice.keySet(), links);
  }

  public boolean covers(Survey survey) {
    return nodeByDevice.keySet().containsAll(survey.devices()) && links.containsAll(survey.links());
  }

  /** What the survey has of this fabric. */
  public Survey partOf(Survey survey) {
    Survey part =
        new Survey(new LinkedHashSet<>(survey.devices()), new LinkedHashSet<>(survey.links()));
    part.devices().retainAll(nodeByDevice.keySet());
    part.links().retainAll(links);
    return part;
  }

  /** The same nodes, so that labels can stay, without the links that the survey lacks. */
  public Fabric restrictedTo(Survey survey) {
    return new Fabric(topology.withoutLinks(missingFrom(survey).or(topology::isDown)));
  }

  /** Accepts the indexes of the links that the survey lacks. */
  public IntPredicate missingFrom(Survey survey) {
    return index -> {
      Link link = topology.links().get(index);
      return joinsSwitches(link) && !survey.links().contains(cable(link));
    };
  }

  /** With the survey's other switches and links after its own. They are named as Mininet would. */
  public Fabric extendedBy(Survey survey) {
    List<Node> nodes = new ArrayList<>(topology.nodes());
    Map<DeviceId, Integer> numbers = new HashMap<>(nodeByDevice);
    for (DeviceId device : survey.devices()) {
      if (numbers.putIfAbsent(device, nodes.size()) == null) {
        String name = "s" + Long.toUnsignedString(device.value());
        name = topology.findNode(name).isPresent() ? device.toString() : name;
        nodes.add(new Node(name, Node.Role.SWITCH, null, Map.of(DPID, device.toString())));
      }
    }
    List<Link> all = new ArrayList<>(topology.links());
    Set<DeviceLink> known = new HashSet<>(links);
    for (DeviceLink link : survey.links()) {
      if (known.add(link)) {
        known.add(link.reversed());
        all.add(new Link(end(link.src(), numbers), end(link.dst(), numbers), Arc.PLAIN, Arc.PLAIN));
      }
    }
    return new Fabric(new Topology(topology.name(), nodes, all));
  }

  private static Link.End end(ConnectPoint point, Map<DeviceId, Integer> numbers) {
    int node = Objects.requireNonNull(numbers.get(point.device()));
    return new Link.End(node, point.port().toString());
  }

  private boolean joinsSwitches(Link link) {
    return !topology.isHost(link.a().node()) && !topology.isHost(link.b().node());
  }

  private DeviceLink cable(Link link) {
    return new DeviceLink(point(link.a()), point(link.b()));
  }

  private ConnectPoint point(Link.End end) {
    return new ConnectPoint(device(end.node()), number(end.portName()));
  }

  private static PortNumber number(@Nullable String portName) {
    return new PortNumber(Long.parseLong(Objects.requireNonNull(portName)));
  }
}
