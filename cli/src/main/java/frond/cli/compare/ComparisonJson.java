package frond.cli.compare;

import com.fasterxml.jackson.annotation.JsonInclude;
import frond.cli.console.Flags;
import frond.plan.Plan;
import frond.plan.request.Bounds;
import frond.plan.request.Scheme;
import frond.routing.compare.Comparison;
import frond.routing.compare.DistributedRun;
import frond.routing.compare.Frontier;
import frond.routing.judge.Judgement;
import frond.routing.protect.BackupStretch;
import frond.topologies.model.CutOff;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One input's line of {@code compare --json}. */
record ComparisonJson(
    String input,
    int nodes,
    int links,
    long cutOffPairs,
    CutOff cutOff,
    String metric,
    @Nullable Long lowerBound,
    List<Row> schemes,
    List<Omitted> omitted,
    @JsonInclude(JsonInclude.Include.NON_NULL) ReadyTables.@Nullable Standing asGiven,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Point> frontier,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Point> frontierByMaxEntries,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<DistributedRun> distributed) {
  /** One scheme; {@code counterExamples} has an item for each property that fails. */
  public record Row(
      String scheme,
      long entries,
      int maxEntries,
      long bits,
      long rules,
      long groups,
      double meanStretch,
      double maxStretch,
      double fairness,
      double busiestLink,
      List<String> busiestLinkEnds,
      double loadEvenness,
      @Nullable Integer classes,
      @Nullable Long messages,
      @Nullable Long rounds,
      double meanDisturbed,
      double maxDisturbed,
      boolean valid,
      boolean optimal,
      boolean neighbourly,
      boolean linear,
      boolean sampled,
      boolean messagesEstimated,
      Map<String, Object> counterExamples,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable BackupCost backups) {}

  /** What protection costs. The row's own {@code rules} and {@code classes} include it. */
  public record BackupCost(
      long entries,
      int addedClasses,
      int tags,
      double meanStretch,
      double maxStretch,
      boolean sampled) {
    static BackupCost of(Plan plan, Metric metric) {
      BackupStretch stretch = BackupStretch.of(plan, metric);
      return new BackupCost(
          plan.backups().entries(),
          plan.laneCount() - plan.classes().count(),
          plan.tagCount(),
          stretch.mean(),
          stretch.max(),
          stretch.sampled());
    }
  }

  /** A scheme that cannot route the network. */
  public record Omitted(String scheme, String reason) {}

  /** A point of a frontier, with the options that give its tables. */
  public record Point(
      String options, long entries, int maxEntries, double meanStretch, double maxStretch) {}

  private record Route(List<String> path, String destination) {}

  private record Detour(List<String> path, double cost, double leastCost) {}

  private record Wrap(String node, int from, int to) {}

  static ComparisonJson of(
      String input,
      Comparison comparison,
      Optional<ReadyTables.Standing> standing,
      Optional<Frontier> frontier,
      List<DistributedRun> runs) {
    Topology topology = comparison.topology();
    CutOff cutOff = comparison.cutOff();
    return new ComparisonJson(
        input,
        topology.nodeCount(),
        topology.workingLinkCount(),
        cutOff.pairs(),
        cutOff,
        Spelling.of(comparison.metric()),
        comparison.lowerBound().isPresent() ? comparison.lowerBound().getAsLong() : null,
        comparison.rows().stream().map(row -> row(row, topology, comparison.metric())).toList(),
        comparison.omitted().stream()
            .map(each -> new Omitted(each.scheme().toString(), Flags.in(each.reason())))
            .toList(),
        standing.orElse(null),
        points(frontier.map(Frontier::byEntries)),
        points(frontier.map(Frontier::byMaxEntries)),
        runs);
  }

  private static Row row(Comparison.Row row, Topology topology, Metric metric) {
    Judgement judgement = row.judgement();
    Judgement.Load load = judgement.load();
    int busiest = load.busiestChannel();
    return new Row(
        row.scheme(),
        row.entries(),
        row.maxEntries(),
        row.bits(),
        row.rules(),
        row.groups(),
        judgement.stretch().mean(),
        judgement.stretch().max(),
        judgement.stretch().fairness(),
        load.busiest(),
        names(
            busiest < 0 ? List.of() : List.of(topology.tail(busiest), topology.head(busiest)),
            topology),
        load.evenness(),
        row.classes().isPresent() ? row.classes().getAsInt() : null,
        row.messages().map(Comparison.Messages::count).orElse(null),
        row.messages().map(Comparison.Messages::rounds).orElse(null),
        load.meanDisturbed(),
        load.maxDisturbed(),
        judgement.valid(),
        judgement.optimal(),
        judgement.neighbourly(),
        judgement.linear(),
        judgement.sampled(),
        row.messages().filter(Comparison.Messages::estimated).isPresent(),
        counterExamples(judgement, topology),
        row.plan().isProtected() ? BackupCost.of(row.plan(), metric) : null);
  }

  private static Map<String, Object> counterExamples(Judgement judgement, Topology topology) {
    Map<String, Object> examples = new LinkedHashMap<>();
    judgement.undelivered().ifPresent(lost -> examples.put("valid", route(lost, topology)));
    judgement
        .detour()
        .map(
            worst ->
                new Detour(names(worst.route().path(), topology), worst.cost(), worst.leastCost()))
        .ifPresent(detour -> examples.put("optimal", detour));
    judgement.indirect().ifPresent(far -> examples.put("neighbourly", route(far, topology)));
    judgement
        .wrapping()
        .map(
            wrap ->
                new Wrap(topology.nodeName(wrap.node()), wrap.entry().from(), wrap.entry().to()))
        .ifPresent(wrap -> examples.put("linear", wrap));
    return examples;
  }

  private static Route route(Judgement.Route route, Topology topology) {
    return new Route(names(route.path(), topology), topology.nodeName(route.destination()));
  }

  private static List<String> names(List<Integer> nodes, Topology topology) {
    return nodes.stream().map(topology::nodeName).toList();
  }

  private static List<Point> points(Optional<List<Frontier.Point>> curve) {
    return curve.orElse(List.of()).stream()
        .map(
            point ->
                new Point(
                    options(point.scheme(), point.bounds()),
                    point.entries(),
                    point.maxEntries(),
                    point.stretch().mean(),
                    point.stretch().max()))
        .toList();
  }

  private static String options(Scheme scheme, Bounds bounds) {
    return "--scheme "
        + scheme
        + (bounds.limitsEntries() ? " --max-entries " + bounds.maxEntries() : "")
        + (bounds.limitsStretch() ? " --mean-stretch " + bounds.meanStretch() : "");
  }
}
