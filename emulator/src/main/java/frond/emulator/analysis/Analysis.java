package frond.emulator.analysis;

import frond.emulator.analysis.DeadlockExperiment.Trial;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.compare.Comparison;
import frond.routing.judge.Judge;
import frond.routing.judge.Judgement;
import frond.routing.path.Destinations;
import frond.routing.scheme.Router;
import frond.topologies.model.CutOff;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One network from end to end.
 *
 * @param refusals why a scheme has no row
 * @param cures the experiment's traffic with the structured pool, then with the plan's own classes
 */
public record Analysis(
    List<Tables> schemes,
    List<Comparison.Omitted> refusals,
    DeadlockExperiment experiment,
    List<Trial> cures) {
  /** Past about 1,500 nodes of degree 4, {@code bounded} takes several times all the rest. */
  private static final long MOST_STEPS_FOR_BOUNDED = 12_000_000;

  private static final Comparison.Omitted TOO_SLOW =
      new Comparison.Omitted(
          Scheme.BOUNDED, "its search takes long at this size; `scheme` bounded runs it");

  /** What one scheme's tables take, and what their routes are like. */
  public record Tables(
      String scheme, long entries, int maxEntries, long groups, Judgement judgement) {
    Tables(Plan plan, Judgement judgement) {
      this(
          plan.scheme(),
          plan.routes().entries(),
          plan.routes().maxEntries(),
          plan.routes().groups(),
          judgement);
    }
  }

  /**
   * Sets the plan beside what the router's other schemes make of its network, then tries it out.
   */
  public static Analysis of(Plan plan, Router router, Progress progress) {
    Topology topology = plan.topology();
    boolean isLarge =
        topology.nodeCount() * Destinations.stepsEach(topology) > MOST_STEPS_FOR_BOUNDED;
    if (!isLarge || topology.isForest() || plan.scheme().equals(Scheme.BOUNDED.toString())) {
      return of(plan, router, EnumSet.range(Scheme.SHORTEST, Scheme.BOUNDED), progress);
    }
    Analysis rest = of(plan, router, EnumSet.range(Scheme.SHORTEST, Scheme.ILS), progress);
    return new Analysis(
        rest.schemes,
        Stream.concat(rest.refusals.stream(), Stream.of(TOO_SLOW)).toList(),
        rest.experiment,
        rest.cures);
  }

  /** The same beside just these schemes, of which there is at least one. */
  public static Analysis of(Plan plan, Router router, Set<Scheme> beside, Progress progress) {
    RoutingRequest routing = router.request();
    Set<Scheme> others = EnumSet.copyOf(beside);
    others.removeIf(scheme -> scheme.toString().equals(plan.scheme()));
    Comparison comparison = Comparison.of(router, Optional.empty(), others, progress);
    List<Tables> schemes = new ArrayList<>();
    comparison.rows().forEach(row -> schemes.add(new Tables(row.plan(), row.judgement())));
    long before =
        others.contains(routing.scheme())
            ? 0
            : comparison.rows().stream()
                .filter(
                    row -> row.plan().request().routing().scheme().compareTo(routing.scheme()) < 0)
                .count();
    schemes.add((int) before, new Tables(plan, Judge.judge(plan, progress)));
    DeadlockExperiment experiment = DeadlockExperiment.on(plan, routing.search().seed(), progress);
    List<Trial> cures = new ArrayList<>(List.of(experiment.with(ClassScheme.STRUCTURED, progress)));
    if (addsACure(plan.classes())) {
      cures.add(experiment.with(plan, progress));
    }
    return new Analysis(schemes, comparison.omitted(), experiment, cures);
  }

  private static boolean addsACure(ClassRule rule) {
    return rule.count() > 1 && rule.scheme() != ClassScheme.STRUCTURED;
  }

  /** The pairs that no table, proof or run here covers. */
  public CutOff cutOff() {
    return experiment.unprotected().verification().delivery().cutOff();
  }

  /** Whether every cure is proved, and delivered all of the traffic. */
  public boolean safe() {
    return cures.stream()
        .allMatch(cure -> cure.verification().passed() && cure.result().deliveredAll());
  }
}
