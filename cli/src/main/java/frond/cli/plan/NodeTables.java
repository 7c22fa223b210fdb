package frond.cli.plan;

import frond.cli.console.Console;
import frond.cli.console.TextTable;
import frond.plan.Backups;
import frond.plan.ChannelRule;
import frond.plan.Forwarder;
import frond.plan.IntervalTable.Entry;
import frond.plan.Plan;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.plan.Turns;
import frond.plan.Turns.Turn;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Prints a node's table for a person: by channel, with the rule for its label, then by group, and
 * then its backups.
 */
final class NodeTables {
  private static final int MOST_NAMES = 4;

  private final Routes routes;
  private final Backups backups;
  private final Topology topology;
  private final Reachability reachability;
  private final Map<Integer, List<Turn>> turnsByNode;
  private final Console console;

  NodeTables(Plan plan, Console console) {
    this.console = console;
    routes = plan.routes();
    backups = plan.backups();
    topology = plan.topology();
    reachability = new Reachability(topology);
    List<Turn> turns = plan.classes() instanceof Turns listed ? listed.turns() : List.of();
    turnsByNode = turns.stream().collect(Collectors.groupingBy(Turn::node));
  }

  void print(int node) {
    console.println(topology.nodeName(node) + " (label " + routes.label(node) + ")");
    Map<PortSet, List<Entry>> byPorts =
        routes.table(node).entries().stream().collect(Collectors.groupingBy(Entry::ports));
    IntPredicate reached = reachability.from(node);
    IntPredicate wanted =
        other -> other != node && topology.isEndpoint(other) && reached.test(other);
    TextTable table = new TextTable("port", "to", "labels", "rule", "destinations");
    List<PortSet> groups = routes.table(node).groups();
    BitSet grouped = new BitSet();
    groups.forEach(group -> group.ports().forEach(grouped::set));
    for (int port = 0; port < topology.degree(node); port++) {
      List<Entry> entries = byPorts.getOrDefault(PortSet.of(port), List.of());
      if (entries.isEmpty() && grouped.get(port)) {
        continue;
      }
      table.add(
          port,
          neighbour(node, port),
          intervals(entries),
          entries.isEmpty() ? "unused" : rule(topology.channel(node, port)),
          destinations(entries, wanted));
    }
    for (PortSet group : groups) {
      List<Entry> entries = byPorts.getOrDefault(group, List.of());
      table.add(
          group.ports().mapToObj(String::valueOf).collect(Collectors.joining(",")),
          neighbours(node, group),
          intervals(entries),
          group.isEven() ? "group" : weights(group),
          destinations(entries, wanted));
    }
    backups.table(node).entries().stream()
        .collect(Collectors.groupingBy(Entry::port, TreeMap::new, Collectors.toList()))
        .forEach(
            (port, entries) ->
                table.add(
                    port,
                    neighbour(node, port),
                    intervals(entries),
                    "backup",
                    destinations(entries, wanted)));
    if (topology.degree(node) > 0) {
      console.print(table);
    }
    turnsByNode.getOrDefault(node, List.of()).forEach(this::printTurn);
    console.println("");
  }

  private String neighbours(int node, PortSet group) {
    return someOf(group.ports().map(port -> topology.neighbour(node, port)).distinct().toArray());
  }

  private static String weights(PortSet group) {
    return IntStream.range(0, group.size())
        .mapToObj(at -> String.valueOf(group.weight(at)))
        .collect(Collectors.joining(":", "group, by ", ""));
  }

  private static String intervals(List<Entry> entries) {
    return entries.stream().map(NodeTables::interval).collect(Collectors.joining(" "));
  }

  static String interval(Entry entry) {
    return "[" + entry.from() + "," + entry.to() + ")";
  }

  private String rule(int channel) {
    return routes.rule(channel).map(NodeTables::describe).orElse("route");
  }

  private static String describe(ChannelRule rule) {
    return switch (rule) {
      case FROND -> "a: frond";
      case CHILD -> "b: child";
      case PARENT -> "c: parent";
      case PARENT_OWN_LABEL -> "d: parent, own label";
    };
  }

  private String destinations(List<Entry> entries, IntPredicate wanted) {
    return someOf(
        entries.stream()
            .flatMapToInt(this::labels)
            .map(routes::nodeWithLabel)
            .filter(wanted)
            .toArray());
  }

  private String someOf(int[] nodes) {
    String named =
        IntStream.of(nodes)
            .limit(MOST_NAMES)
            .mapToObj(topology::nodeName)
            .collect(Collectors.joining(", "));
    return nodes.length > MOST_NAMES
        ? named + " and " + (nodes.length - MOST_NAMES) + " more"
        : named;
  }

  private IntStream labels(Entry entry) {
    int circle = topology.nodeCount();
    int end = entry.from() < entry.to() ? entry.to() : entry.to() + circle;
    return IntStream.range(entry.from(), end).map(label -> label % circle);
  }

  private void printTurn(Turn turn) {
    String origin =
        switch (turn.portIn()) {
          case Forwarder.SOURCE -> "from here";
          case Turns.ANY_PORT -> "from anywhere";
          default -> "from port " + turn.portIn();
        };
    console.println(
        "  class %d becomes %d on the way %s to port %d"
            .formatted(turn.current(), turn.next(), origin, turn.portOut()));
  }

  private String neighbour(int node, int port) {
    return topology.nodeName(topology.neighbour(node, port));
  }
}
