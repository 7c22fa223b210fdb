package frond.emulator.analysis;

import frond.emulator.analysis.DeadlockExperiment.Trial;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.judge.Judge;
import frond.routing.judge.Judgement;
import frond.routing.scheme.Router;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One network from end to end.
 *
 * @param refusals why a scheme cannot route this network
 * @param cures the experiment's traffic with the structured pool, then with the plan's own classes
 */
public record Analysis(
    List<Tables> schemes,
    Map<Scheme, String> refusals,
    DeadlockExperiment experiment,
    List<Trial> cures) {
  /** What one scheme's tables take, and what their routes are like. */
  public record Tables(String scheme, long entries, int maxEntries, Judgement judgement) {}

  /** Sets the plan beside what the other schemes make of {@code routing}, then tries it out. */
  public static Analysis of(Plan plan, RoutingRequest routing, long seed, Progress progress) {
    List<Tables> schemes = new ArrayList<>();
    Map<Scheme, String> refusals = new LinkedHashMap<>();
    if (!plan.scheme().equals(routing.scheme().toString())) {
      schemes.add(tables(plan.scheme(), plan.routes(), plan, progress));
    }
    for (Scheme scheme : Scheme.values()) {
      try {
        Routes routes =
            plan.scheme().equals(scheme.toString())
                ? plan.routes()
                : Router.route(plan.topology(), routing.withScheme(scheme), progress);
        schemes.add(tables(scheme.toString(), routes, plan, progress));
      } catch (BadInputException e) {
        refusals.put(scheme, String.valueOf(e.getMessage()));
      }
    }
    DeadlockExperiment experiment = DeadlockExperiment.on(plan, seed, progress);
    List<Trial> cures = new ArrayList<>(List.of(experiment.with(ClassScheme.STRUCTURED, progress)));
    if (addsACure(plan.classes())) {
      cures.add(experiment.with(plan, progress));
    }
    return new Analysis(schemes, refusals, experiment, cures);
  }

  private static boolean addsACure(ClassRule rule) {
    return rule.count() > 1 && rule.scheme() != ClassScheme.STRUCTURED;
  }

  private static Tables tables(String scheme, Routes routes, Plan plan, Progress progress) {
    Judgement judgement = Judge.judge(routes, plan.metric(), null, progress);
    return new Tables(scheme, routes.entries(), routes.maxEntries(), judgement);
  }

  /** Whether every cure is proved, and delivered all of the traffic. */
  public boolean safe() {
    return cures.stream()
        .allMatch(cure -> cure.verification().passed() && cure.result().deliveredAll());
  }
}
