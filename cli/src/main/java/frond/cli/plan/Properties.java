package frond.cli.plan;

import frond.cli.console.Text;
import frond.cli.console.TextTable;
import frond.plan.Plan;
import frond.routing.judge.Judgement;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import java.util.Optional;
import java.util.stream.Collectors;

/** Valid, optimal, neighbourly and linear, each with its counter-example if it fails. */
public final class Properties {
  private static final int LONGEST_PATH_SHOWN = 12;

  private final Topology topology;
  private final Metric metric;
  private final TextTable table = new TextTable("property", "holds", "counter-example");

  private Properties(Plan plan) {
    topology = plan.topology();
    metric = plan.metric();
  }

  public static TextTable of(Plan plan, Judgement judgement) {
    return new Properties(plan).fill(judgement);
  }

  private TextTable fill(Judgement judgement) {
    Optional<String> lost = judgement.undelivered().map(this::lost);
    add("valid", lost);
    add("optimal", judgement.detour().map(this::detour).or(() -> lost));
    add("neighbourly", judgement.indirect().map(route -> path(route) + ", though they are linked"));
    add("linear", judgement.wrapping().map(this::wrap));
    return table;
  }

  private void add(String property, Optional<String> counterExample) {
    table.add(property, Text.yesOrNo(counterExample.isEmpty()), counterExample.orElse(""));
  }

  private String lost(Judgement.Route route) {
    return path(route) + " never reaches " + topology.nodeName(route.destination());
  }

  private String detour(Judgement.Detour detour) {
    return "%s takes %s, where %s would do"
        .formatted(
            path(detour.route()), cost(metric, detour.cost()), cost(metric, detour.leastCost()));
  }

  /** A route's cost with its unit. */
  static String cost(Metric metric, double cost) {
    return switch (metric) {
      case HOPS -> Text.count((long) cost, "hop");
      case COST, BANDWIDTH -> "cost " + Text.number(cost);
      case DELAY -> Text.number(1000 * cost) + " ms";
    };
  }

  private String wrap(Judgement.Wrap wrap) {
    return NodeTables.interval(wrap.entry()) + " wraps, at " + topology.nodeName(wrap.node());
  }

  private String path(Judgement.Route route) {
    int length = route.path().size();
    String start =
        route.path().stream()
            .limit(length > LONGEST_PATH_SHOWN ? LONGEST_PATH_SHOWN - 2 : length)
            .map(topology::nodeName)
            .collect(Collectors.joining(" > "));
    return length > LONGEST_PATH_SHOWN
        ? start + " > ... > " + topology.nodeName(route.path().get(length - 1))
        : start;
  }
}
