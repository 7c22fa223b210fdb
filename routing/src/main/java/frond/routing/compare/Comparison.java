package frond.routing.compare;

import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.judge.Judge;
import frond.routing.judge.Judgement;
import frond.routing.path.Destinations;
import frond.routing.planner.Planner;
import frond.routing.prefix.PrefixTables;
import frond.routing.scheme.Router;
import frond.topologies.model.CutOff;
import frond.topologies.model.Demands;
import frond.topologies.model.Metric;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each scheme makes of one network.
 *
 * <p>For nodes of degree 4, figures get cheaper above these sizes. Past 70 nodes the distributed
 * algorithms run only if asked. Past 1,000 the lower bound needs {@code compact}, {@code balanced}
 * or {@code bounded} among the schemes. Past 1,100 messages are estimated from a sample of the
 * nodes. Past 1,500 classes are found only if asked; rules and load can then differ from a plan's,
 * since the search for classes may exchange equally short ports. Past 14,000 stretch, load and
 * validity come from a sample of the destinations.
 *
 * <p>Messages count only the groundwork: the depth-first labelling of {@code tree} and {@code ils},
 * or else Chandy–Misra. The searches for better labels are central, and are not counted.
 *
 * @param lowerBound the entries that no tables with shortest routes can go below, where known
 * @param omitted the schemes that cannot route this network
 */
public record Comparison(
    Topology topology,
    Metric metric,
    OptionalLong lowerBound,
    List<Row> rows,
    List<Omitted> omitted) {
  /** Past this many steps for one walk of all routes, classes take longer than all the rest. */
  private static final long MOST_STEPS_FOR_CLASSES = 12_000_000;

  /**
   * One scheme's result, or that of tables that came ready.
   *
   * @param plan as {@link Planner} makes it; without classes where {@code classes} is empty
   * @param classes empty for a large network, unless classes were asked for
   * @param messages empty for tables that came ready, and for {@code updown}, which is central
   */
  public record Row(
      Plan plan, Judgement judgement, OptionalInt classes, Optional<Messages> messages) {
    /** The name of what made the tables. */
    public String scheme() {
      return plan.scheme();
    }

    /** All nodes' distinct sets of several ports. */
    public long groups() {
      return plan.routes().groups();
    }

    /** See {@link Judgement.Load#busiest}. */
    public double busiestLink() {
      return judgement.load().busiest();
    }

    /** The memory that all tables take. */
    public long bits() {
      return bitsOf(plan.routes());
    }

    /** All nodes' prefix rules, those of their backups included. Each call compiles them. */
    public long rules() {
      PrefixTables tables = PrefixTables.of(plan.routes());
      return tables.ruleCount() + tables.backupRuleCount(plan.backups());
    }

    public long entries() {
      return plan.routes().entries();
    }

    public int maxEntries() {
      return plan.routes().maxEntries();
    }
  }

  /**
   * What it takes the nodes to work out a scheme's groundwork among themselves: all distances by
   * Chandy–Misra, or one depth-first traversal. Searches for better labels are central, and send
   * none.
   *
   * @param rounds the longest chain of messages
   * @param estimated whether the figures were worked out, or scaled up from some of the runs
   */
  public record Messages(long count, long rounds, boolean estimated) {}

  /** A scheme that is left out, and why. */
  public record Omitted(Scheme scheme, String reason) {}

  /**
   * Compares the schemes in the order of {@link Scheme}; the request's own is not read. Refuses the
   * network only if none of them can route it.
   */
  public static Comparison of(
      Topology topology,
      RoutingRequest routing,
      ClassRequest classes,
      Set<Scheme> schemes,
      Progress progress) {
    Comparison comparison = of(new Router(topology, routing, progress), classes, schemes, progress);
    comparison.requireRows();
    return comparison;
  }

  /** The same with what a router has worked out already, and with no rows if all schemes refuse. */
  public static Comparison of(
      Router router, ClassRequest classes, Set<Scheme> schemes, Progress progress) {
    Topology topology = router.topology();
    long steps = topology.endpoints().length * Destinations.stepsEach(topology);
    boolean withClasses = steps <= MOST_STEPS_FOR_CLASSES;
    return of(router, withClasses ? Optional.of(classes) : Optional.empty(), schemes, progress);
  }

  /** The same, but with buffer classes exactly if they are asked for, whatever the size. */
  public static Comparison of(
      Router router, Optional<ClassRequest> classes, Set<Scheme> schemes, Progress progress) {
    Topology topology = router.topology();
    RoutingRequest routing = router.request();
    Metric metric = routing.metricFor(topology);
    MessageCounter messages = new MessageCounter(router.distances());
    ClassRequest request = classes.orElse(ClassRequest.DEFAULT.withScheme(ClassScheme.NONE));
    List<Row> rows = new ArrayList<>();
    List<Omitted> omitted = new ArrayList<>();
    for (Scheme scheme : schemes.stream().sorted().toList()) {
      try {
        Plan plan =
            Planner.plan(router.routes(scheme), routing.withScheme(scheme), request, progress);
        rows.add(
            new Row(
                plan,
                Judge.judge(plan.routes(), metric, routing.demands(), progress),
                classes.isPresent() ? OptionalInt.of(plan.laneCount()) : OptionalInt.empty(),
                scheme == Scheme.UPDOWN
                    ? Optional.empty()
                    : Optional.of(messages.of(scheme, plan.routes()))));
      } catch (BadInputException refusal) {

        omitted.add(new Omitted(scheme, String.valueOf(refusal.getMessage())));
      }
    }
    return new Comparison(
        topology, metric, router.lowerBound(), List.copyOf(rows), List.copyOf(omitted));
  }

  /**
   * With a last row for a ready plan on the same network, such as a file's or another tool's. It is
   * measured as it stands, under this comparison's metric.
   */
  public Comparison with(
      Plan plan, OptionalInt classes, @Nullable Demands demands, Progress progress) {
    Row row =
        new Row(
            plan, Judge.judge(plan.routes(), metric, demands, progress), classes, Optional.empty());
    return new Comparison(
        topology,
        metric,
        lowerBound,
        Stream.concat(rows.stream(), Stream.of(row)).toList(),
        omitted);
  }

  /** Refuses a network that no scheme could route. */
  public void requireRows() {
    if (rows.isEmpty() && !omitted.isEmpty()) {
      throw new BadInputException(omitted.get(omitted.size() - 1).reason());
    }
  }

  /** The pairs that no row covers. */
  public CutOff cutOff() {
    return new Reachability(topology).cutOff();
  }

  public Optional<Row> row(Scheme scheme) {
    return rows.stream().filter(row -> row.scheme().equals(scheme.toString())).findFirst();
  }

  /**
   * A first label and a next hop for each entry, or just a next hop for each label if that is less;
   * and each group's ports, with their weights where those differ.
   */
  private static long bitsOf(Routes routes) {
    Topology topology = routes.topology();
    int labels = topology.nodeCount();
    long bits = 0;
    for (int node = 0; node < labels; node++) {
      IntervalTable table = routes.table(node);
      long hopBits = bitsToTell(topology.degree(node) + table.groups().size());
      bits += Math.min(table.entryCount() * (bitsToTell(labels) + hopBits), labels * hopBits);
      for (PortSet group : table.groups()) {
        int heaviest = IntStream.range(0, group.size()).map(group::weight).max().orElseThrow();
        int weightBits = group.isEven() ? 0 : bitsToTell(heaviest);
        bits += (long) group.size() * (bitsToTell(topology.degree(node)) + weightBits);
      }
    }
    return bits;
  }

  private static int bitsToTell(int things) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, things - 1));
  }
}
