package frond.routing.protect;

import frond.plan.Costs;
import frond.plan.Plan;
import frond.plan.Trace;
import frond.plan.verify.Flow;
import frond.routing.path.LeastLengths;
import frond.routing.path.LengthGraph;
import frond.topologies.model.Metric;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * How long the way round a failure is. A case is a pair and a link of its likeliest path. Its
 * stretch is the cost of the likeliest path while that link is down, over the least cost without
 * the link. Cases that do not arrive are left out.
 *
 * @param sampled whether the cases are a seeded sample
 */
public record BackupStretch(double mean, double max, boolean sampled) {
  private static final int MOST_PAIRS = 1_000;

  /** A sample fails links in so many steps at most, each of which visits a channel. */
  private static final int MOST_STEPS = 20_000_000;

  public static BackupStretch of(Plan plan, Metric metric) {
    int[] endpoints = plan.topology().endpoints();
    boolean sampled = (long) endpoints.length * endpoints.length > MOST_PAIRS;
    Map<Integer, List<Flow>> cases = sampled ? someCases(plan) : allCases(plan);
    DoubleSummaryStatistics stretch = new DoubleSummaryStatistics();
    cases.forEach((link, flows) -> measure(plan, metric, link, flows, stretch));
    return stretch.getCount() == 0
        ? new BackupStretch(1, 1, sampled)
        : new BackupStretch(stretch.getAverage(), stretch.getMax(), sampled);
  }

  private static Map<Integer, List<Flow>> allCases(Plan plan) {
    Map<Integer, List<Flow>> cases = new TreeMap<>();
    for (int source : plan.topology().endpoints()) {
      for (int destination : plan.topology().endpoints()) {
        add(plan, new Flow(source, destination), cases);
      }
    }
    return cases;
  }

  private static Map<Integer, List<Flow>> someCases(Plan plan) {
    int[] endpoints = plan.topology().endpoints();
    int wanted = Math.min(MOST_PAIRS, 1 + MOST_STEPS / (1 + plan.topology().channelCount()));
    Map<Integer, List<Flow>> all = new TreeMap<>();
    SplittableRandom random = new SplittableRandom(0);
    int count = 0;
    for (int pair = 0; pair < wanted; pair++) {
      int source = endpoints[random.nextInt(endpoints.length)];
      count += add(plan, new Flow(source, endpoints[random.nextInt(endpoints.length)]), all);
    }
    double share = (double) wanted / Math.max(1, count);
    all.values().forEach(flows -> flows.removeIf(flow -> random.nextDouble() >= share));
    all.values().removeIf(List::isEmpty);
    return all;
  }

  /** Returns how many cases the pair has. */
  private static int add(Plan plan, Flow flow, Map<Integer, List<Flow>> cases) {
    Trace trace = Trace.of(plan, flow.source(), flow.destination());
    List<Integer> channels = trace.delivered() ? trace.channels() : List.of();
    channels.forEach(
        channel ->
            cases
                .computeIfAbsent(plan.topology().linkOf(channel), link -> new ArrayList<>())
                .add(flow));
    return channels.size();
  }

  private static void measure(
      Plan plan, Metric metric, int link, List<Flow> flows, DoubleSummaryStatistics stretch) {
    Plan damaged = plan.withLinksDown(any -> any == link || plan.topology().isDown(any));
    Costs costs = new Costs(damaged.topology(), metric);
    LeastLengths least = new LeastLengths(LengthGraph.of(costs));
    for (Flow flow : flows) {
      Trace trace = Trace.of(damaged, flow.source(), flow.destination());
      long best =
          trace.delivered() ? costs.costOf(least.towards(flow.destination())[flow.source()]) : 0;
      if (best > 0) {
        long cost =
            trace.channels().stream()
                .mapToLong(channel -> costs.costOf(costs.length(channel)))
                .sum();
        stretch.accept((double) cost / (double) best);
      }
    }
  }
}
