package frond.cli.web.data;

import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.LaneMap;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.ServiceLevels;
import frond.plan.Turns;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a plan tags its packets, and which lanes they take.
 *
 * @param tags how many the packets without a backup can have; a diverted packet's tag is its stage
 *     more
 * @param rising whether every hop raises the tag, up to the last
 * @param byLabel whether a packet's tag is its destination's label
 * @param turns way in, way out, tag and next tag, again and again. A way in below zero is {@link
 *     Forwarder#SOURCE} or {@link Turns#ANY_PORT}.
 * @param stageTurns the same for the stages of diverted packets
 * @param stageLanes by stage
 */
record LanesData(
    int tags,
    boolean rising,
    boolean byLabel,
    List<Integer> turns,
    List<Integer> stageTurns,
    List<Integer> stageLanes,
    @Nullable Levels levels) {
  /**
   * InfiniBand's rule, in hex digits.
   *
   * @param rows the distinct lists of service levels, each by label
   * @param rowOf by source
   * @param maps by way out: the lane of each level, for the source and then for each port in; only
   *     one where the port in makes no difference
   */
  record Levels(List<String> rows, List<Integer> rowOf, List<List<String>> maps) {}

  /** A number and its comma take about this many letters of JSON. */
  private static final int LETTERS = 4;

  static LanesData of(Plan plan, LinkDirections directions) {
    ClassRule rule = plan.classes();
    return new LanesData(
        rule.tagCount(),
        rule instanceof ClassRule.Hops || rule instanceof ClassRule.Structured,
        rule instanceof ClassRule.Destination,
        rule instanceof Turns turns ? flat(turns, directions) : List.of(),
        flat(plan.backups().stages(), directions),
        plan.backups().lanes(),
        rule instanceof ServiceLevels levels ? levels(levels, plan.routes(), directions) : null);
  }

  /** Its size in a page. */
  long numbers() {
    long letters =
        levels == null
            ? 0
            : levels.rows().stream().mapToLong(String::length).sum()
                + levels.maps().stream().flatMap(List::stream).mapToLong(String::length).sum();
    return letters / LETTERS + turns.size() + stageTurns.size();
  }

  private static List<Integer> flat(Turns turns, LinkDirections directions) {
    List<Integer> numbers = new ArrayList<>();
    for (Turns.Turn turn : turns.turns()) {
      int wayIn = turn.portIn() < 0 ? turn.portIn() : directions.into(turn.node(), turn.portIn());
      int wayOut = directions.of(turn.node(), turn.portOut());
      numbers.addAll(List.of(wayIn, wayOut, turn.current(), turn.next()));
    }
    return numbers;
  }

  private static Levels levels(ServiceLevels rule, Routes routes, LinkDirections directions) {
    Topology topology = routes.topology();
    Map<String, Integer> rows = new LinkedHashMap<>();
    List<Integer> rowOf = new ArrayList<>();
    Map<Integer, List<String>> maps = new TreeMap<>();
    for (int node = 0; node < topology.nodeCount(); node++) {
      rowOf.add(rows.computeIfAbsent(row(rule, node, topology.nodeCount()), row -> rows.size()));
      for (int out = 0; out < topology.degree(node); out++) {
        maps.put(directions.of(node, out), mapsOut(rule, node, out, topology.degree(node)));
      }
    }
    return new Levels(List.copyOf(rows.keySet()), rowOf, List.copyOf(maps.values()));
  }

  private static String row(ServiceLevels rule, int source, int labels) {
    StringBuilder digits = new StringBuilder();
    for (int label = 0; label < labels; label++) {
      digits.append(Character.forDigit(rule.firstTag(source, label), LaneMap.LEVELS));
    }
    return digits.toString();
  }

  private static List<String> mapsOut(ServiceLevels rule, int node, int out, int ports) {
    List<LaneMap> maps =
        IntStream.range(Forwarder.SOURCE, ports).mapToObj(in -> rule.map(node, in, out)).toList();
    boolean alike = maps.stream().allMatch(maps.get(0)::equals);
    return maps.stream().limit(alike ? 1 : maps.size()).map(LaneMap::toString).toList();
  }
}
