package frond.openflow.ofctl;

import frond.openflow.flow.Action;
import frond.openflow.flow.Field;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Treatment;
import frond.openflow.routes.RouteReader;
import frond.openflow.routes.RouteReader.Choice;
import frond.openflow.routes.RouteReader.Step;
import frond.openflow.table.Egress;
import frond.openflow.table.TableEntry;
import frond.plan.IntervalTable;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.read.Notes;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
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
  private static final double ROUNDING = 1e-11;
  private static final Pattern INTERFACE = Pattern.compile(".*-eth(\\d++)");
  private static final Pattern DIGITS = Pattern.compile("\\d++");

  private final Topology topology;
  private final Notes notes;
  private final Map<Integer, DumpedSwitch> switches;
  private final Set<Field> matched;
  private final Map<Integer, Frame> packets; // by target
  private final Int2ObjectOpenHashMap<ToIntFunction<String>> ports =
      new Int2ObjectOpenHashMap<>(); // by switch
  private final Set<String> deadEnds = new LinkedHashSet<>();
  private final Set<String> leaking = new LinkedHashSet<>();
  private final Int2ObjectOpenHashMap<List<Choice>> answers =
      new Int2ObjectOpenHashMap<>(); // by switch
  private int answeredFor = -1;

  /** {@code matched} holds the fields that any rule looks at. */
  FlowNetwork(
      Topology topology, Map<Integer, DumpedSwitch> switches, Set<Field> matched, Notes notes) {
    this.topology = topology;
    this.switches = switches;
    this.matched = matched;
    this.notes = notes;
    packets = packets();
    switches.forEach((node, rules) -> rules.setLinked(name -> isLinked(node, name)));
  }

  private boolean isLinked(int node, String portName) {
    int port = port(node, portName);
    return port != IntervalTable.NO_PORT && topology.carries(topology.channel(node, port));
  }

  private int port(int node, String name) {
    return ports.computeIfAbsent(node, this::portsOf).applyAsInt(name);
  }

  @Override
  public boolean hasClasses() {
    return false;
  }

  /** The ports that packets were sent to but that have no link. */
  Set<String> deadEnds() {
    return deadEnds;
  }

  /** The switches with a group that loses some of its packets, and passes the others on. */
  Set<String> leaking() {
    return leaking;
  }

  /** The rules see only the destination, so a switch's own packet stands for its hosts' too. */
  @Override
  public Optional<Frame> packet(int source, int target) {
    return topology.isHost(source) ? Optional.empty() : Optional.ofNullable(packets.get(target));
  }

  @Override
  public List<Choice> forward(int node, int portIn, Frame frame, int target) {
    DumpedSwitch rules = switches.get(node);
    if (rules == null) {
      return List.of();
    }
    if (target != answeredFor) {
      answeredFor = target;
      answers.clear();
    }
    // The packet is the same wherever it comes from: no rule may rewrite what another reads.
    List<Choice> choices = answers.get(node);
    if (choices == null) {
      choices = ask(node, rules, frame);
      answers.put(node, choices);
    }
    return choices;
  }

  private List<Choice> ask(int node, DumpedSwitch rules, Frame frame) {
    List<TableEntry> met = new ArrayList<>(2);
    List<Choice> choices = new ArrayList<>(1);
    boolean rewritten = false;
    double shares = 0;
    for (Egress egress : rules.forward(frame, met)) {
      String name = rules.nameOf(egress.port());
      int port = port(node, name);
      if (port == IntervalTable.NO_PORT) {
        deadEnds.add(topology.nodeName(node) + ":" + name);
      } else {
        choices.add(new Choice(new Step(port, frame, 0), egress.share()));
        shares += egress.share();
        rewritten |=
            !topology.isHost(topology.neighbour(node, port)) && !egress.frame().equals(frame);
      }
    }
    if (shares > 0 && shares < 1 - ROUNDING) {
      leaking.add(topology.nodeName(node));
    }
    if (matched.contains(Field.ETH_DST)) {
      requireSameMac(rules, met, rewritten);
    }
    return choices;
  }

  /** {@code rewritten} tells whether the packet goes on to another switch with a new address. */
  private static void requireSameMac(DumpedSwitch rules, List<TableEntry> met, boolean rewritten) {
    for (TableEntry entry : met) {
      Treatment treatment = entry.rule().treatment();
      if (treatment.nextTable().isPresent()
          ? treatment.actions().anyMatch(Action.SetField.class::isInstance)
          : rewritten) {
        throw rules
            .lineOf(entry)
            .refusal("it rewrites the destination MAC, which other rules match");
      }
    }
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
    return name ->
        named.computeIfAbsent(
            name, first -> named.getOrDefault(number(name), IntervalTable.NO_PORT));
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
