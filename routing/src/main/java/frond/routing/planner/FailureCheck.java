package frond.routing.planner;

import frond.plan.Backups;
import frond.plan.Plan;
import frond.plan.TableSweep;
import frond.plan.verify.Changeover;
import frond.plan.verify.Delivery;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.plan.verify.Wait;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Fails each link in turn, and verifies the repair and the changeover to it. A repair's own backups
 * are for a second failure, and are left out.
 */
public final class FailureCheck {
  private static final long MOST_LOOKUPS = 5_000_000_000L;

  /** What follows from one link's failure. */
  public sealed interface Outcome {
    int link();

    boolean passed();
  }

  /**
   * There is a new plan.
   *
   * @param delivery among the pairs that are still connected
   * @param cycle a shortest one of the new plan alone; empty if it has none
   * @param changeoverCycle the same while the old plan's packets drain
   */
  public record Repaired(
      int link,
      int classes,
      Delivery delivery,
      List<Wait> cycle,
      List<Changeover.Step> changeoverCycle)
      implements Outcome {
    @Override
    public boolean passed() {
      return delivery.complete() && cycle.isEmpty() && changeoverCycle.isEmpty();
    }
  }

  /** What was asked of the plan, such as a bound on entries, can no longer be kept. */
  public record Unplannable(int link, String cause) implements Outcome {
    @Override
    public boolean passed() {
      return false;
    }
  }

  private FailureCheck() {}

  /** One outcome for each link, in their order. */
  public static List<Outcome> ofEachLink(Plan plan, Progress progress) {
    Topology topology = plan.topology();
    int links = topology.linkCount();
    if ((double) links * (double) TableSweep.lookups(topology) > MOST_LOOKUPS) {
      throw BadInputException.in(
          topology.name(),
          "checking failures plans it anew for each of %,d links; links x nodes x endpoints may be at most %,d"
              .formatted(links, MOST_LOOKUPS));
    }
    AtomicInteger done = new AtomicInteger();
    return IntStream.range(0, links)
        .filter(link -> !topology.isDown(link))
        .parallel()
        .mapToObj(
            link -> {
              Outcome outcome = of(link, plan);
              progress.report("failing links", done.incrementAndGet(), links);
              return outcome;
            })
        .toList();
  }

  private static Outcome of(int link, Plan plan) {
    Replanner.Repair repair;
    try {
      repair = new Replanner(plan).replan(List.of(plan), other -> other == link, Progress.NONE);
    } catch (BadInputException refusal) {
      return new Unplannable(link, String.valueOf(refusal.getMessage()));
    }
    Plan next = repair.plan();
    Verification verification = Verifier.verify(next.withBackups(Backups.NONE), Progress.NONE);
    return new Repaired(
        link,
        next.laneCount(),
        verification.delivery(),
        verification.cycle(),
        repair.overlapIsSafe() ? List.of() : Changeover.cycle(plan, next, Progress.NONE));
  }
}
