package frond.benchmarks;

import frond.plan.Plan;
import frond.plan.request.ClassRequest;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Verifier;
import frond.routing.planner.FailureCheck;
import frond.routing.planner.Planner;
import frond.topologies.Topologies;
import frond.topologies.support.Progress;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Checking every link's failure, against checking the intact plan: as commands, and by itself. */
public final class FailureSpeed {
  private static final double MOST_TIMES = 60;

  private FailureSpeed() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    String network = args.length > 0 ? args[0] : "fattree:16";
    for (Scheme scheme : List.of(Scheme.COMPACT, Scheme.BALANCED)) {
      Measure.Usage intact = verify(network, scheme, 0);
      Measure.Usage all = verify(network, scheme, 1);
      System.out.printf(
          Locale.ROOT,
          "%s, %s: frond verify takes %.1f s of CPU, and %.1f s with --failures 1%n",
          network,
          scheme,
          intact.cpuSeconds(),
          all.cpuSeconds());
      Measure.atMost("  times the CPU", all.cpuSeconds() / intact.cpuSeconds(), MOST_TIMES);
      withoutStartOrRouting(network, scheme);
    }
  }

  private static Measure.Usage verify(String network, Scheme scheme, int failures)
      throws IOException, InterruptedException {
    Measure.Usage usage =
        Measure.frond(
            "verify", network, "--scheme", scheme.toString(), "--failures", "" + failures);
    if (usage.status() != 0) {
      throw new IllegalStateException("the check did not pass: " + usage.out());
    }
    return usage;
  }

  private static void withoutStartOrRouting(String network, Scheme scheme) {
    Plan plan =
        Planner.plan(
            Topologies.get(network),
            RoutingRequest.of(scheme),
            ClassRequest.DEFAULT,
            Progress.NONE);
    double all = Measure.bestSeconds(1, () -> FailureCheck.ofEachLink(plan, Progress.NONE))[0];
    double intact = Measure.bestSeconds(20, () -> Verifier.verify(plan, Progress.NONE))[0];
    System.out.printf(
        Locale.ROOT, "  without Java's start or routing: %.1f ms and %.2f s%n", 1e3 * intact, all);
    Measure.atMost("  times as long", all / intact, MOST_TIMES);
  }
}
