package frond.routing.judge;

import frond.plan.ClassRule;
import frond.plan.Costs;
import frond.plan.Forwarder;
import frond.plan.HostGroups;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Trace;
import frond.plan.request.BufferModel;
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
import frond.routing.path.RouteDag;
import frond.topologies.model.Demands;
import frond.topologies.model.LinkProperties;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.doubles.DoubleImmutableList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Measures any routes by following every choice in their tables, in the time of one search for each
 * group of destinations.
 */
public final class Judge {
  /** Up to here every route is walked: about 14,000 nodes of degree 4. */
  private static final long MOST_STEPS = 1_000_000_000;

  private static final long SAMPLE_STEPS = 50_000_000;
  private static final int LEAST_SAMPLE = 8;

  /** Shares such as thirds do not add up exactly, so loads count to this precision. */
  private static final MathContext DIGITS = new MathContext(12);

  private static final double ROUNDING = 1e-12;

  /** Each batch keeps a sum for every channel, so a large network has fewer batches. */
  private static final int MOST_SUMS = 4_000_000;

  private final Routes routes;
  private final Topology topology;
  private final Costs costs;
  private final @Nullable DemandColumns demands;
  private final HostGroups groups;
  private final Supplier<RouteDag> dags;

  private Judge(Routes routes, Metric metric, @Nullable Demands demands) {
    this.routes = routes;
    topology = routes.topology();
    costs = new Costs(topology, metric);
    this.demands = demands == null ? null : new DemandColumns(topology, demands);
    groups = demands == null ? HostGroups.of(routes, costs) : HostGroups.singletons(topology);
    dags = RouteDag.of(routes, groups);
  }

  public static Judgement judge(Plan plan, Progress progress) {
    return judge(plan.routes(), plan.metric(), null, progress);
  }

  /** Without demands, load is counted in routes. */
  public static Judgement judge(
      Routes routes, Metric metric, @Nullable Demands demands, Progress progress) {
    return new Judge(routes, metric, demands).judgement(progress);
  }

  private Judgement judgement(Progress progress) {
    int[] leaders = groups.leaders();
    int endpoints = topology.endpoints().length;
    // A host that another stands for saves a node and two channels.
    long steps = Destinations.stepsEach(topology) - 3L * (endpoints - leaders.length);
    long most =
        leaders.length * steps <= MOST_STEPS
            ? leaders.length
            : Math.max(LEAST_SAMPLE, SAMPLE_STEPS / steps);
    int[] destinations =
        Arrays.stream(Destinations.atMost(leaders, most))
            .map(routes::label)
            .sorted()
            .map(routes::nodeWithLabel)
            .toArray();
    int covered = Arrays.stream(destinations).map(groups::size).sum();
    Tally tally = walk(destinations, steps, progress);
    return new Judgement(
        stretch(tally),
        load(tally, covered < endpoints ? (double) endpoints / covered : 1),
        Optional.ofNullable(tally.undelivered)
            .map(lost -> route(lost.source(), lost.destination())),
        Optional.ofNullable(tally.worst).map(this::detour),
        indirect(),
        wrapping(),
        covered < endpoints);
  }

  private Tally walk(int[] destinations, long stepsEach, Progress progress) {
    LengthGraph graph = graphOfLeaders();
    int mostBatches = Math.max(LEAST_SAMPLE, MOST_SUMS / (1 + topology.channelCount()));
    int each = Math.max(LEAST_SAMPLE, 1 + destinations.length / mostBatches);
    int shares = (destinations.length + each - 1) / each;
    return new Batches("walking the routes", shares, 4L * each * stepsEach, progress)
            .map(
                (from, to) -> {
                  Tally tally = new Tally(costs, groups, demands);
                  int end = Math.min(destinations.length, to * each);
                  tally.count(
                      dags.get(), graph, Arrays.copyOfRange(destinations, from * each, end));
                  return tally;
                })
            .stream()
            .reduce(Tally::plus)
            .orElseThrow()
            .sharedOut();
  }

  /** All nodes keep their numbers, but the hosts that another stands for lose their links. */
  private LengthGraph graphOfLeaders() {
    IntPredicate kept = node -> groups.leaderOf(node) == node;
    int[] channels =
        IntStream.range(0, topology.channelCount())
            .filter(
                channel -> kept.test(topology.tail(channel)) && kept.test(topology.head(channel)))
            .toArray();
    int[] firstChannel = new int[topology.nodeCount() + 1];
    Arrays.stream(channels).forEach(channel -> firstChannel[topology.tail(channel) + 1]++);
    Arrays.parallelPrefix(firstChannel, Integer::sum);
    int[] nodes = IntStream.range(0, topology.nodeCount()).toArray();
    return new LengthGraph(costs, nodes, firstChannel, channels, node -> node);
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

  /**
   * By channel, how much a unit of traffic counts towards {@link Load#busiest}: 1 on the fastest
   * link between switches, more on a slower one, and 0 on a link that is not counted.
   */
  public static double[] loadWeights(Topology topology) {
    int[] channels =
        IntStream.range(0, topology.channelCount()).filter(CoreLinks.channels(topology)).toArray();
    double[] bandwidths = LinkProperties.bandwidths(topology);
    double fastest = Arrays.stream(channels).mapToDouble(c -> bandwidths[c]).max().orElse(1);
    double[] weights = new double[topology.channelCount()];
    for (int channel : channels) {
      weights[channel] = bandwidths[channel] > 0 ? fastest / bandwidths[channel] : 1;
    }
    return weights;
  }

  private Load load(Tally tally, double scale) {
    double[] weights = loadWeights(topology);
    int[] channels = IntStream.range(0, weights.length).filter(c -> weights[c] > 0).toArray();
    double[] traffic =
        Arrays.stream(channels).mapToDouble(c -> tally.trafficByChannel[c] * weights[c]).toArray();
    int busiest = -1;
    double most = 0;
    for (int at = 0; at < channels.length; at++) {
      if (traffic[at] > most * (1 + ROUNDING)) {
        most = traffic[at];
        busiest = channels[at];
      }
    }
    double[] crossing = tally.routesByChannel;
    DoubleSummaryStatistics disturbed =
        Arrays.stream(channels)
            .filter(c -> c < topology.reverse(c) || !topology.carries(topology.reverse(c)))
            .mapToDouble(c -> crossing[c] + crossing[topology.reverse(c)])
            .map(count -> count / Math.max(1, tally.routeCount))
            .summaryStatistics();
    return new Load(
        new BigDecimal(most * scale, DIGITS).doubleValue(),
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

  /** Follows the pair's longest path. */
  private Detour detour(Tally.Pair pair) {
    RouteDag dag = dags.get();
    dag.follow(pair.destination());
    long[] longest = new long[topology.nodeCount()];
    Tally.measure(dag, costs, longest);
    IntArrayList path = IntArrayList.of(pair.source());
    for (int node = pair.source(); node != pair.destination(); node = path.topInt()) {
      int arc = dag.firstArc(node);
      while (costs.length(dag.channel(arc)) + longest[dag.head(arc)] != longest[node]) {
        arc++;
      }
      path.add(dag.head(arc));
    }
    return new Detour(
        new Route(path, pair.destination()),
        costs.valueOf(pair.length()),
        costs.valueOf(pair.least()));
  }

  private Optional<Route> indirect() {
    Forwarder forwarder = new Forwarder(plan());
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int node = topology.tail(channel);
      int neighbour = topology.head(channel);
      if (topology.carries(channel) && topology.isEndpoint(neighbour)) {
        int choices = forwarder.ask(node, Forwarder.SOURCE, routes.label(neighbour), 0);
        if (choices == 0) {
          return Optional.of(route(node, neighbour));
        }
        for (int choice = 0; choice < choices; choice++) {
          int next = topology.neighbour(node, forwarder.port(choice));
          if (next != neighbour) {
            return Optional.of(
                choices == 1 ? route(node, neighbour) : routeBy(node, next, neighbour));
          }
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

  private Plan plan() {
    return new Plan("", costs.metric(), routes, BufferModel.LINK, new ClassRule.Single());
  }

  private Route routeBy(int source, int next, int destination) {
    List<Integer> onward = topology.isHost(next) ? List.of(next) : route(next, destination).path();
    return new Route(Stream.concat(Stream.of(source), onward.stream()).toList(), destination);
  }

  private Route route(int source, int destination) {
    return new Route(Trace.of(plan(), source, destination).path(), destination);
  }
}
