package frond.routing.judge;

import frond.plan.ClassRule;
import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Trace;
import frond.plan.request.BufferModel;
import frond.plan.request.Metric;
import frond.routing.judge.Judgement.Detour;
import frond.routing.judge.Judgement.Load;
import frond.routing.judge.Judgement.Route;
import frond.routing.judge.Judgement.Stretch;
import frond.routing.judge.Judgement.Wrap;
import frond.routing.path.Batches;
import frond.routing.path.CoreLinks;
import frond.routing.path.DemandColumns;
import frond.routing.path.Destinations;
import frond.routing.path.LengthGraph;
import frond.topologies.model.Demands;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.doubles.DoubleImmutableList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Measures any routes by walking their tables, in the time of one search for each destination. */
public final class Judge {
  /** Up to here every route is walked: about 14,000 nodes of degree 4. */
  private static final long MOST_STEPS = 1_000_000_000;

  private static final long SAMPLE_STEPS = 50_000_000;
  private static final int LEAST_SAMPLE = 8;

  private final Routes routes;
  private final Topology topology;
  private final Costs costs;

  private Judge(Routes routes, Metric metric) {
    this.routes = routes;
    topology = routes.topology();
    costs = new Costs(topology, metric);
  }

  public static Judgement judge(Plan plan, Progress progress) {
    return judge(plan.routes(), plan.metric(), null, progress);
  }

  /** Without demands, load is counted in routes. */
  public static Judgement judge(
      Routes routes, Metric metric, @Nullable Demands demands, Progress progress) {
    return new Judge(routes, metric).judgement(demands, progress);
  }

  private Judgement judgement(@Nullable Demands demands, Progress progress) {
    long steps = Destinations.stepsEach(topology);
    int all = topology.endpoints().length;
    long most = all * steps <= MOST_STEPS ? all : Math.max(LEAST_SAMPLE, SAMPLE_STEPS / steps);
    int[] destinations =
        Arrays.stream(Destinations.atMost(topology, most))
            .map(routes::label)
            .sorted()
            .map(routes::nodeWithLabel)
            .toArray();
    Tally tally = walk(destinations, new DemandColumns(topology, demands), progress);
    return new Judgement(
        stretch(tally),
        load(tally, destinations.length < all ? (double) all / destinations.length : 1),
        Optional.ofNullable(tally.undelivered)
            .map(lost -> route(lost.source(), lost.destination())),
        Optional.ofNullable(tally.worst).map(this::detour),
        indirect(),
        wrapping(),
        destinations.length < all);
  }

  private Tally walk(int[] destinations, DemandColumns demands, Progress progress) {
    LengthGraph graph = LengthGraph.of(costs);
    long steps = Destinations.stepsEach(topology);
    // Each batch keeps sums as large as the network, so it should hold several destinations.
    int groups = (destinations.length + LEAST_SAMPLE - 1) / LEAST_SAMPLE;
    return new Batches("walking the routes", groups, 4 * LEAST_SAMPLE * steps, progress)
            .map(
                (from, to) -> {
                  Tally tally = new Tally(costs);
                  int end = Math.min(destinations.length, to * LEAST_SAMPLE);
                  int[] share = Arrays.copyOfRange(destinations, from * LEAST_SAMPLE, end);
                  tally.count(routes, graph, demands, share);
                  return tally;
                })
            .stream()
            .reduce(Tally::plus)
            .orElseThrow();
  }

  private static Stretch stretch(Tally tally) {
    long pairs = Arrays.stream(tally.pairsBySource).asLongStream().sum();
    double[] bySource =
        IntStream.range(0, tally.pairsBySource.length)
            .filter(source -> tally.pairsBySource[source] > 0)
            .mapToDouble(source -> tally.stretchBySource[source] / tally.pairsBySource[source])
            .toArray();
    double mean = pairs == 0 ? 1 : Arrays.stream(tally.stretchBySource).sum() / pairs;
    return new Stretch(mean, tally.maxStretch, jainIndex(bySource));
  }

  private Load load(Tally tally, double scale) {
    int[] channels =
        IntStream.range(0, topology.channelCount()).filter(CoreLinks.channels(topology)).toArray();
    double[] traffic =
        Arrays.stream(channels).mapToDouble(c -> tally.trafficByChannel[c]).toArray();
    int busiest = -1;
    double most = 0;
    for (int at = 0; at < channels.length; at++) {
      if (traffic[at] > most) {
        most = traffic[at];
        busiest = channels[at];
      }
    }
    long[] crossing = tally.routesByChannel;
    DoubleSummaryStatistics disturbed =
        Arrays.stream(channels)
            .filter(c -> c < topology.reverse(c) || !topology.carries(topology.reverse(c)))
            .mapToDouble(c -> crossing[c] + crossing[topology.reverse(c)])
            .map(count -> count / Math.max(1, tally.routeCount))
            .summaryStatistics();
    return new Load(
        most * scale,
        busiest,
        jainIndex(traffic),
        disturbed.getAverage(),
        Math.max(0, disturbed.getMax()),
        DoubleImmutableList.of(
            Arrays.stream(tally.trafficByChannel).map(load -> load * scale).toArray()));
  }

  private static double jainIndex(double[] values) {
    double sum = Arrays.stream(values).sum();
    double squares = Arrays.stream(values).map(value -> value * value).sum();
    return squares == 0 ? 1 : Math.min(1, sum * sum / (values.length * squares));
  }

  private Detour detour(Tally.Pair pair) {
    return new Detour(
        route(pair.source(), pair.destination()),
        costs.valueOf(pair.length()),
        costs.valueOf(pair.least()));
  }

  private Optional<Route> indirect() {
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int node = topology.tail(channel);
      int neighbour = topology.head(channel);
      if (topology.carries(channel) && topology.isEndpoint(neighbour)) {
        int port = routes.port(node, neighbour);
        if (port == IntervalTable.NO_PORT || topology.neighbour(node, port) != neighbour) {
          return Optional.of(route(node, neighbour));
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Wrap> wrapping() {
    for (int node = 0; node < topology.nodeCount(); node++) {
      for (IntervalTable.Entry entry : routes.table(node).entries()) {
        if (entry.from() >= entry.to() && entry.to() > 0) {
          return Optional.of(new Wrap(node, entry));
        }
      }
    }
    return Optional.empty();
  }

  private Route route(int source, int destination) {
    Plan plan = new Plan("", costs.metric(), routes, BufferModel.LINK, new ClassRule.Single());
    return new Route(Trace.of(plan, source, destination).path(), destination);
  }
}
