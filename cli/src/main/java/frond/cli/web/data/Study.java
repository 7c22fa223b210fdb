package frond.cli.web.data;

import frond.cli.console.Flags;
import frond.plan.Plan;
import frond.plan.request.Request;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Verifier;
import frond.routing.compare.Comparison;
import frond.routing.judge.Judge;
import frond.routing.path.Destinations;
import frond.routing.planner.Replanner;
import frond.routing.prefix.PrefixTables;
import frond.routing.scheme.Router;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One network under one choice of plan. What several sections need is worked out once. */
public final class Study {
  private static final long MOST_STEPS_FOR_ALL_SCHEMES = 12_000_000;
  private static final long MOST_STEPS_FOR_ANY_OTHER = 300_000_000;

  /** The chosen plan among those of the other schemes, and why any is missing. */
  record Field(List<Measured> schemes, List<String> notes) {}

  private final Topology opened; // before the page failed any link
  private final Topology topology;
  private final List<String> notes;
  private final Request request;
  private final Function<Progress, Plan> planner;
  private @Nullable Set<Scheme> listed;
  private @Nullable Plan plan;
  private @Nullable Measured chosen;
  private @Nullable Field field;

  /**
   * Nothing is worked out yet.
   *
   * @param notes what the reader had to say of the network's file
   * @param planner makes the chosen plan
   */
  public Study(
      Topology topology, List<String> notes, Request request, Function<Progress, Plan> planner) {
    this(topology, topology, notes, request, planner);
  }

  private Study(
      Topology opened,
      Topology topology,
      List<String> notes,
      Request request,
      Function<Progress, Plan> planner) {
    this.opened = opened;
    this.topology = topology;
    this.notes = notes;
    this.request = request;
    this.planner = planner;
  }

  /** The same choice after these links have failed, by their indexes. */
  public Study withLinksDown(Set<Integer> failed) {
    return new Study(
        opened,
        topology.withLinksDown(link -> failed.contains(link) || topology.isDown(link)),
        notes,
        request,
        progress ->
            new Replanner(plan(progress)).replan(List.of(), failed::contains, progress).plan());
  }

  /** Sets just these schemes beside the plan, whatever the size. */
  public synchronized void compareOnly(Set<Scheme> schemes) {
    listed = schemes;
  }

  public Topology topology() {
    return topology;
  }

  NetworkData network() {
    return NetworkData.of(opened, notes);
  }

  public boolean isDrawn() {
    return NetworkData.isDrawn(topology);
  }

  public LinkDirections directions() {
    return new LinkDirections(topology);
  }

  public RoutingRequest routing() {
    return request.routing();
  }

  /** The work of walking all routes once. Limits go by this, so they are alike on any machine. */
  long steps() {
    return topology.endpoints().length * Destinations.stepsEach(topology);
  }

  public synchronized Plan plan(Progress progress) {
    if (plan == null) {
      plan = planner.apply(progress);
    }
    return plan;
  }

  synchronized Measured chosen(Progress progress) {
    if (chosen == null) {
      Plan made = plan(progress);
      PrefixTables rules = PrefixTables.of(made.routes());
      chosen =
          new Measured(
              made,
              Judge.judge(made.routes(), made.metric(), routing().demands(), progress),
              rules.ruleCount() + rules.backupRuleCount(made.backups()),
              Verifier.verify(made, progress));
    }
    return chosen;
  }

  synchronized Field field(Progress progress) {
    if (field == null) {
      field = compare(chosen(progress), progress);
    }
    return field;
  }

  private Field compare(Measured own, Progress progress) {
    List<Measured> schemes = new ArrayList<>(List.of(own));
    List<String> missing = new ArrayList<>();
    Set<Scheme> others = listed == null ? affordableSchemes() : EnumSet.copyOf(listed);
    if (listed == null && others.size() < Scheme.values().length) {
      missing.add("At this size some schemes are left out; frond compare tries them all.");
    }
    if (!topology.linksDown().equals(opened.linksDown())) {
      missing.add(
          "The plan of %s is repaired, and the other schemes are routed afresh without the failed links."
              .formatted(own.plan().scheme()));
    }
    others.removeIf(scheme -> scheme.toString().equals(own.plan().scheme()));
    if (!others.isEmpty()) {
      Comparison comparison =
          Comparison.of(
              new Router(topology, routing(), progress), request.classes(), others, progress);
      for (Comparison.Row row : comparison.rows()) {
        schemes.add(
            new Measured(
                row.plan(),
                row.judgement(),
                row.rules(),
                row.classes().isPresent() ? Verifier.verify(row.plan(), progress) : null));
      }
      comparison
          .omitted()
          .forEach(each -> missing.add("No " + each.scheme() + ": " + Flags.in(each.reason())));
    }
    if (schemes.stream().anyMatch(each -> each.judgement().sampled())) {
      missing.add("At this size, stretch and load are estimated from a sample of the routes.");
    }
    List<String> order = EnumSet.allOf(Scheme.class).stream().map(Scheme::toString).toList();
    schemes.sort(Comparator.comparingInt(each -> order.indexOf(each.plan().scheme())));
    return new Field(schemes, missing);
  }

  private Set<Scheme> affordableSchemes() {
    if (steps() <= MOST_STEPS_FOR_ALL_SCHEMES) {
      return EnumSet.allOf(Scheme.class);
    }
    return steps() <= MOST_STEPS_FOR_ANY_OTHER
        ? EnumSet.of(Scheme.SHORTEST, Scheme.COMPACT, Scheme.TREE, Scheme.ILS)
        : EnumSet.noneOf(Scheme.class);
  }
}
