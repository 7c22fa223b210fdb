package frond.routing.foreign.opensm;

import static java.nio.charset.StandardCharsets.UTF_8;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.topologies.infiniband.Address;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Routes as linear forwarding tables for OpenSM's {@code file} engine. Each line carries its port's
 * GUID, by which OpenSM finds the port again if LIDs have changed.
 */
public final class LftExport {
  /** OpenSM reads a line into 1,024 bytes, and a node's description has 64. */
  private static final int LONGEST_NAME = 64;

  private static final int PORT_COLUMN = "0x0000 ".length();

  /**
   * An address at a node; {@code lastPort} is where a switch has it: 0, or an aggregation node's.
   */
  private record Destination(int node, long guid, int lastPort, String remark, Way way) {}

  /** A switch's port towards a destination, given its own table spelled out. */
  private interface Way {
    int port(int node, int[] portByLabel);
  }

  private final Routes routes;
  private final Topology topology;
  private final Subnet subnet;
  private final int[] portNumbers;
  private final SortedMap<Integer, Destination> byLid = new TreeMap<>();

  /** Refuses routes whose fabric lacks addresses or port numbers, or has an adapter unsplit. */
  public LftExport(Routes routes) {
    this.routes = routes;
    topology = routes.topology();
    subnet = new Subnet(topology);
    requireExportable(topology);
    portNumbers = IntStream.range(0, topology.channelCount()).map(subnet::portNumber).toArray();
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

  /** The highest that any port has. */
  public int lmc() {
    return addressed(topology).map(node -> subnet.address(node).lmc()).max().orElse(0);
  }

  public int lidCount() {
    return byLid.size();
  }

  /** Tables differ only in their ports, so one text of all lines is filled in for each switch. */
  public void writeTo(OutputStream out) throws IOException {
    Destination[] destinations = byLid.values().toArray(Destination[]::new);
    int[] starts = new int[destinations.length + 1];
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    int line = 0;
    for (Map.Entry<Integer, Destination> entry : byLid.entrySet()) {
      String lid = HexFormat.of().toHexDigits(entry.getKey().shortValue());
      lines.writeBytes(("0x" + lid + " 000" + entry.getValue().remark()).getBytes(UTF_8));
      starts[++line] = lines.size();
    }
    int[] portByLabel = new int[topology.nodeCount()];
    byte[] text = lines.toByteArray();
    for (int node : switches().toArray()) {
      Address own = subnet.address(node);
      String title = "Unicast lids [0-" + byLid.lastKey() + "] of switch Lid " + own.lid();
      title += " guid " + Address.format(own.guid()) + " ('" + nameOf(node) + "'):\n";
      out.write(title.getBytes(UTF_8));
      routes.table(node).expandInto(portByLabel);
      int written = 0;
      for (int at = 0; at < destinations.length; at++) {
        int number = portNumber(node, destinations[at], portByLabel);
        if (number == IntervalTable.NO_PORT) {
          out.write(text, written, starts[at] - written);
          written = starts[at + 1];
        } else {
          text[starts[at] + PORT_COLUMN] = (byte) ('0' + number / 100);
          text[starts[at] + PORT_COLUMN + 1] = (byte) ('0' + number / 10 % 10);
          text[starts[at] + PORT_COLUMN + 2] = (byte) ('0' + number % 10);
        }
      }
      out.write(text, written, text.length - written);
      out.write((byLid.lastKey() + " lids dumped\n").getBytes(UTF_8));
    }
  }

  private int portNumber(int node, Destination destination, int[] portByLabel) {
    if (destination.node() == node) {
      return destination.lastPort();
    }
    int port = destination.way().port(node, portByLabel);
    return port == IntervalTable.NO_PORT ? port : portNumbers[topology.channel(node, port)];
  }

  private static IntStream addressed(Topology topology) {
    return IntStream.range(0, topology.nodeCount())
        .filter(node -> !topology.isHost(node) || topology.degree(node) > 0);
  }

  private IntStream switches() {
    return IntStream.range(0, topology.nodeCount()).filter(node -> !topology.isHost(node));
  }

  private void addDestination(int node) {
    Way ports = portsTowards(node);
    addAddress(node, subnet.address(node), 0, ports);
    Address.builtInto(topology.node(node))
        .forEach((port, inside) -> addAddress(node, inside, port, ports));
  }

  private void addAddress(int node, Address address, int lastPort, Way ports) {
    String remark =
        " # %s portguid %s: '%s'\n"
            .formatted(
                topology.isHost(node) || lastPort > 0 ? "Channel Adapter" : "Switch",
                Address.format(address.guid()),
                nameOf(node));
    Destination destination = new Destination(node, address.guid(), lastPort, remark, ports);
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
  private Way portsTowards(int node) {
    int endpoint =
        topology.isEndpoint(node)
            ? node
            : IntStream.range(0, topology.degree(node))
                .map(port -> topology.neighbour(node, port))
                .filter(topology::isHost)
                .findFirst()
                .orElse(-1);
    if (endpoint >= 0) {
      int label = routes.label(endpoint);
      return (at, portByLabel) -> portByLabel[label];
    }
    int[] ports = fewestHopsTowards(node);
    return (at, portByLabel) -> ports[at];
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
