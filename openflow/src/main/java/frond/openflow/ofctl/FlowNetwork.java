package frond.openflow.ofctl;

import frond.openflow.flow.Action;
import frond.openflow.flow.Field;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Treatment;
import frond.openflow.routes.RouteReader;
import frond.openflow.routes.RouteReader.Step;
import frond.openflow.table.TableEntry;
import frond.plan.IntervalTable;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.read.Notes;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Dumped switches in their topology. Its addresses and port numbers are as its file states them,
 * else as Mininet gives them.
 */
final class FlowNetwork implements RouteReader.Network {
  private static final long MININET_NETWORK = 10L << 24;
  private static final Pattern INTERFACE = Pattern.compile(".*-eth(\\d++)");
  private static final Pattern DIGITS = Pattern.compile("\\d++");

  private final Topology topology;
  private final Notes notes;
  private final Map<Integer, DumpedSwitch> switches;
  private final Set<Field> matched;
  private final Map<Integer, Frame> packets; // by target
  private final Map<Integer, ToIntFunction<String>> ports = new HashMap<>(); // by switch
  private final Set<String> deadEnds = new LinkedHashSet<>();

  /** {@code matched} holds the fields that any rule looks at. */
  FlowNetwork(
      Topology topology, Map<Integer, DumpedSwitch> switches, Set<Field> matched, Notes notes) {
    this.topology = topology;
    this.switches = switches;
    this.matched = matched;
    this.notes = notes;
    packets = packets();
  }

  /** The ports that packets were sent to but that have no link. */
  Set<String> deadEnds() {
    return deadEnds;
  }

  /** The rules see only the destination, so a switch's own packet stands for its hosts' too. */
  @Override
  public Optional<Frame> packet(int source, int target) {
    return topology.isHost(source) ? Optional.empty() : Optional.ofNullable(packets.get(target));
  }

  @Override
  public Optional<Step> forward(int node, int portIn, Frame frame, int target) {
    DumpedSwitch rules = switches.get(node);
    if (rules == null) {
      return Optional.empty();
    }
    List<TableEntry> met = new ArrayList<>();
    Optional<Step> step =
        rules
            .forward(frame, met)
            .flatMap(egress -> leave(node, rules.nameOf(egress.port()), egress.frame()));
    boolean onward =
        step.isPresent() && !topology.isHost(topology.neighbour(node, step.get().port()));
    for (TableEntry entry : met) {
      Treatment treatment = entry.rule().treatment();
      if (matched.contains(Field.ETH_DST)
          && (onward || treatment.nextTable().isPresent())
          && treatment.actions().anyMatch(Action.SetField.class::isInstance)) {
        throw rules
            .lineOf(entry)
            .refusal("it rewrites the destination MAC, which other rules match");
      }
    }
    return step;
  }

  private Optional<Step> leave(int node, String portName, Frame frame) {
    int port = ports.computeIfAbsent(node, this::portsOf).applyAsInt(portName);
    if (port == IntervalTable.NO_PORT) {
      deadEnds.add(topology.nodeName(node) + ":" + portName);
      return Optional.empty();
    }
    return Optional.of(new Step(port, frame, 0));
  }

  private Map<Integer, Frame> packets() {
    List<Integer> inNameOrder =
        Arrays.stream(topology.endpoints())
            .boxed()
            .sorted(Comparator.comparing(node -> padded(topology.nodeName(node))))
            .toList();
    Map<Integer, Frame> headers = new HashMap<>();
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
      String mac = !matched.contains(Field.ETH_DST) ? "0:0:0:0:0:0" : node.attributes().get("mac");
      String ip = !matched.contains(Field.IPV4_DST) ? "0.0.0.0" : node.attributes().get("ip");
      if (mac == null || ip == null) {
        notes.add(
            "where the topology gives no 'ip' or 'mac', hosts count from 10.0.0.1 and"
                + " 00:00:00:00:00:01 in order of name, as in Mininet");
      }
      headers.put(
          endpoint,
          Frame.udp(0)
              .with(Field.ETH_DST, mac == null ? rank : FlowParser.mac(place, mac))
              .with(
                  Field.IPV4_DST,
                  ip == null ? MININET_NETWORK + rank : FlowParser.ip(place, ip.split("/", 2)[0])));
    }
    return headers;
  }

  /** Finds a switch's port by its number or its interface's name; NO_PORT if it has no cable. */
  private ToIntFunction<String> portsOf(int node) {
    Map<String, Integer> named = new HashMap<>();
    for (int port = 0; port < topology.degree(node); port++) {
      String name = topology.portName(topology.channel(node, port));
      if (name == null) {
        notes.add("where the topology names no ports, they count from 1 in order of its links");
        named.putIfAbsent(Integer.toString(port + 1), port);
      } else {
        named.put(number(name), port);
      }
    }
    return name -> named.getOrDefault(number(name), IntervalTable.NO_PORT);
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
