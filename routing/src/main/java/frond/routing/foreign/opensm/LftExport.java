package frond.routing.foreign.opensm;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.topologies.infiniband.Address;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Routes as linear forwarding tables for OpenSM's {@code file} engine. Each line carries its port's
 * GUID, by which OpenSM finds the port again if LIDs have changed.
 */
public final class LftExport {
  /** OpenSM reads a line into 1,024 bytes, and a node's description has 64. */
  private static final int LONGEST_NAME = 64;

  /**
   * An address at a node; {@code lastPort} is where a switch has it: 0, or an aggregation node's.
   */
  private record Destination(
      int node, long guid, String lastPort, String remark, IntUnaryOperator portAt) {}

  private final Routes routes;
  private final Topology topology;
  private final Subnet subnet;
  private final String[] portTexts;
  private final SortedMap<Integer, Destination> byLid = new TreeMap<>();

  /** Refuses routes whose fabric lacks addresses or port numbers, or has an adapter unsplit. */
  public LftExport(Routes routes) {
    this.routes = routes;
    topology = routes.topology();
    subnet = new Subnet(topology);
    requireExportable(topology);
    portTexts =
        IntStream.range(0, topology.channelCount())
            .mapToObj(channel -> portText(subnet.portNumber(channel)))
            .toArray(String[]::new);
    // An alias comes after its port's first host, and so takes its own LID back from that.
    addressed(topology).forEach(this::addDestination);
  }

  /** The same checks, which are quick, for a fabric that has yet to be routed. */
  public static Topology requireExportable(Topology topology) {
    Subnet subnet = new Subnet(topology);
    for (int node : addressed(topology).toArray()) {
      if (subnet.address(node).lid() == 0) {
        throw subnet.lacks("LID", node);
      }
      if (topology.isHost(node) && topology.degree(node) > 1) {
        throw BadInputException.in(
            topology.name(),
            "the plan has one route to all ports of %s; export from the fabric's file instead"
                .formatted(Source.quote(topology.nodeName(node))));
      }
    }
    return topology;
  }

  public int switchCount() {
    return (int) switches().count();
  }

  public int lidCount() {
    return byLid.size();
  }

  public void writeTo(Writer out) throws IOException {
    for (int node : switches().toArray()) {
      Address own = subnet.address(node);
      out.write("Unicast lids [0-" + byLid.lastKey() + "] of switch Lid " + own.lid());
      out.write(" guid " + Address.format(own.guid()) + " ('" + nameOf(node) + "'):\n");
      for (Map.Entry<Integer, Destination> entry : byLid.entrySet()) {
        Destination destination = entry.getValue();
        boolean here = destination.node() == node;
        int port = here ? 0 : destination.portAt().applyAsInt(node);
        if (port != IntervalTable.NO_PORT) {
          out.write("0x" + HexFormat.of().toHexDigits(entry.getKey().shortValue()) + " ");
          out.write(here ? destination.lastPort() : portTexts[topology.channel(node, port)]);
          out.write(destination.remark());
        }
      }
      out.write(byLid.lastKey() + " lids dumped\n");
    }
  }

  private static IntStream addressed(Topology topology) {
    return IntStream.range(0, topology.nodeCount())
        .filter(node -> !topology.isHost(node) || topology.degree(node) > 0);
  }

  private IntStream switches() {
    return IntStream.range(0, topology.nodeCount()).filter(node -> !topology.isHost(node));
  }

  private static String portText(int number) {
    return String.valueOf(1000 + number).substring(1);
  }

  private void addDestination(int node) {
    IntUnaryOperator ports = portsTowards(node);
    addAddress(node, subnet.address(node), 0, ports);
    Address.builtInto(topology.node(node))
        .forEach((port, inside) -> addAddress(node, inside, port, ports));
  }

  private void addAddress(int node, Address address, int lastPort, IntUnaryOperator ports) {
    String remark =
        " # %s portguid %s: '%s'\n"
            .formatted(
                topology.isHost(node) || lastPort > 0 ? "Channel Adapter" : "Switch",
                Address.format(address.guid()),
                nameOf(node));
    Destination destination =
        new Destination(node, address.guid(), portText(lastPort), remark, ports);
    for (int lid = address.lid(); lid < address.lid() + address.lidCount(); lid++) {
      Destination other = byLid.put(lid, destination);
      if (other != null && other.guid() != address.guid()) {
        throw BadInputException.in(
            topology.name(),
            "'%s' and '%s' both have LID %d".formatted(nameOf(other.node()), nameOf(node), lid));
      }
    }
  }

  /** The way to a switch is the way to a host on it, which adds no wait that was not proved. */
  private IntUnaryOperator portsTowards(int node) {
    int endpoint =
        topology.isEndpoint(node)
            ? node
            : IntStream.range(0, topology.degree(node))
                .map(port -> topology.neighbour(node, port))
                .filter(topology::isHost)
                .findFirst()
                .orElse(-1);
    if (endpoint >= 0) {
      return at -> routes.port(at, endpoint);
    }
    int[] ports = fewestHopsTowards(node);
    return at -> ports[at];
  }

  private int[] fewestHopsTowards(int root) {
    int[] ports = new int[topology.nodeCount()];
    Arrays.fill(ports, IntervalTable.NO_PORT);
    int[] queue = new int[ports.length];
    queue[0] = root;
    for (int at = 0, size = 1; at < size; at++) {
      for (int port = 0; port < topology.degree(queue[at]); port++) {
        int channel = topology.channel(queue[at], port);
        int next = topology.head(channel);
        if (next != root && !topology.isHost(next) && ports[next] == IntervalTable.NO_PORT) {
          ports[next] = topology.portIn(channel);
          queue[size++] = next;
        }
      }
    }
    return ports;
  }

  private String nameOf(int node) {
    String name = topology.nodeName(node).replaceAll("\\p{Cntrl}", " ");
    return name.substring(0, Math.min(name.length(), LONGEST_NAME));
  }
}
