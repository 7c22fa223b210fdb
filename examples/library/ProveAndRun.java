import frond.emulator.Emulator;
import frond.emulator.Settings;
import frond.emulator.result.Result;
import frond.emulator.traffic.Traffic;
import frond.plan.Plan;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.verify.Verifier;
import frond.routing.planner.Planner;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.List;

/** Routes a network, then proves and emulates it with and without buffer classes. */
public final class ProveAndRun {
  private ProveAndRun() {}

  public static void main(String[] args) {
    Topology topology = Topologies.get(args.length > 0 ? args[0] : "ring:9");
    for (ClassScheme classes : List.of(ClassScheme.NONE, ClassScheme.FEWEST)) {
      Plan plan =
          Planner.plan(
              topology,
              RoutingRequest.DEFAULT,
              ClassRequest.DEFAULT.withScheme(classes),
              Progress.NONE);
      boolean proved = Verifier.verify(plan, Progress.NONE).passed();
      Result result = Emulator.run(plan, Settings.DEFAULT, Traffic.uniform(1, 100_000));
      System.out.printf(
          "%s: %d entries, proved %b, deadlocked %b%n",
          classes, plan.routes().entries(), proved, result.deadlocked());
    }
  }
}
