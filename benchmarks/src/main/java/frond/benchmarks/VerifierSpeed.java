package frond.benchmarks;

import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.TableSweep;
import frond.plan.request.ClassRequest;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Verifier;
import frond.routing.planner.Planner;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** What assigning classes and verifying cost on large networks, or on those given. */
public final class VerifierSpeed {
  private static final double MOST_MEBIBYTES = 2048;

  private VerifierSpeed() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    String data = Measure.ROOT.resolve("../shared/data/topologies") + "/";
    List<String> usual =
        List.of(
            "random-regular:1024,4,1",
            data + "topohub/backbone-world.json",
            data + "edgelist/as20graph.txt",
            "torus:100x100");
    for (String spec : args.length > 0 ? List.of(args) : usual) {
      measure(Topologies.get(spec));
      Measure.Usage whole = Measure.frond("verify", spec, "--scheme", "compact", "--effort", "0");
      Measure.atMost("  peak MiB of frond verify", whole.peakMebibytes(), MOST_MEBIBYTES);
    }
  }

  private static void measure(Topology topology) {
    RoutingRequest routing = RoutingRequest.of(Scheme.COMPACT).withEffort(0);
    Routes routes = Router.route(topology, routing, Progress.NONE);
    Duration start = Measure.cpuSoFar();
    Plan plan = Planner.plan(routes, routing, ClassRequest.DEFAULT, Progress.NONE);
    Duration assigned = Measure.cpuSoFar();
    boolean passed = Verifier.verify(plan, Progress.NONE).passed();
    System.out.printf(
        Locale.ROOT,
        "%s, %,d lookups: %d classes in %.2f s of CPU, %s in %.2f s%n",
        topology.name(),
        TableSweep.lookups(topology),
        plan.classes().count(),
        assigned.minus(start).toMillis() / 1e3,
        passed ? "verified" : "REFUTED",
        Measure.cpuSoFar().minus(assigned).toMillis() / 1e3);
  }
}
