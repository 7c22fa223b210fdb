package frond.openflow.ofctl;

import frond.plan.IntervalTable;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.read.Notes;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A topology's addresses and port numbers: as its file states them, else as Mininet gives them. */
final class FlowNetwork {
  private static final long MININET_NETWORK = 10L << 24;
  private static final Pattern INTERFACE = Pattern.compile(".*-eth(\\d++)");
  private static final Pattern DIGITS = Pattern.compile("\\d++");

  private final Topology topology;
  private final Notes notes;

  FlowNetwork(Topology topology, Notes notes) {
    this.topology = topology;
    this.notes = notes;
  }

  /**
   * What a packet for each endpoint carries, by node. {@code used} masks the fields that matter.
   */
  Map<Integer, Destination> headers(Destination used) {
    List<Integer> inNameOrder =
        Arrays.stream(topology.endpoints())
            .boxed()
            .sorted(Comparator.comparing(node -> padded(topology.nodeName(node))))
            .toList();
    Map<Integer, Destination> headers = new HashMap<>();
    Place place = Place.whole(topology.name());
    for (int endpoint : inNameOrder) {
      Node node = topology.node(endpoint);
      if (topology.isHost(endpoint) && topology.degree(endpoint) > 1) {
        throw BadInputException.in(
            topology.name(),
            "the host %s has several links, and flows do not tell which it sends by"
                .formatted(Source.quote(node.name())));
      }
      long rank = headers.size() + 1L;
      String mac = used.mac() == 0 ? "0:0:0:0:0:0" : node.attributes().get("mac");
      String ip = used.ip() == 0 ? "0.0.0.0" : node.attributes().get("ip");
      if (mac == null || ip == null) {
        notes.add(
            "where the topology gives no 'ip' or 'mac', hosts count from 10.0.0.1 and"
                + " 00:00:00:00:00:01 in order of name, as in Mininet");
      }
      headers.put(
          endpoint,
          new Destination(
              mac == null ? rank : Destination.mac(place, mac),
              ip == null ? MININET_NETWORK + rank : Destination.ip(place, ip.split("/", 2)[0])));
    }
    return headers;
  }

  /** Finds a switch's port by its number or its interface's name; NO_PORT if it has no cable. */
  ToIntFunction<String> portsOf(int node) {
    Map<String, Integer> ports = new HashMap<>();
    for (int port = 0; port < topology.degree(node); port++) {
      String name = topology.portName(topology.channel(node, port));
      if (name == null) {
        notes.add("where the topology names no ports, they count from 1 in order of its links");
        ports.putIfAbsent(Integer.toString(port + 1), port);
      } else {
        ports.put(number(name), port);
      }
    }
    return name -> ports.getOrDefault(number(name), IntervalTable.NO_PORT);
  }

  /** Mininet calls port 2 of s1 "s1-eth2". */
  private static String number(String portName) {
    Matcher named = INTERFACE.matcher(portName);
    return named.matches() ? named.group(1) : portName;
  }

  /** Sorts h2 before h10. */
  private static String padded(String name) {
    return DIGITS
        .matcher(name)
        .replaceAll(n -> "0".repeat(Math.max(0, 20 - n.group().length())) + n.group());
  }
}
