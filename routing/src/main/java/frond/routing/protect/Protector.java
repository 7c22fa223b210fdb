package frond.routing.protect;

import frond.plan.Backups;
import frond.plan.ClassRule;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Turns;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassScheme;
import frond.plan.request.Protection;
import frond.routing.protect.BackupTables.Slack;
import frond.topologies.support.Progress;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Adds {@link Backups} to a plan, whatever made it. It proves nothing. */
public final class Protector {
  /** With more than this, as in grids, it is worth trying longer backups that merge better. */
  private static final int ENTRIES_PER_MAIN_ENTRY = 2;

  /** So many tags fit the three bits of a VLAN priority. */
  private static final int FREE_TAGS = 8;

  private static final Comparator<Plan> CHEAPEST =
      Comparator.comparingInt(Plan::laneCount)
          .thenComparingInt(plan -> Math.max(FREE_TAGS, plan.tagCount()))
          .thenComparingLong(plan -> plan.backups().entries());

  private Protector() {}

  /**
   * The same paths and classes, with the backups that the plan's request asks for. They may take
   * more classes than it allows. Where it asks for none, they share the only one.
   */
  public static Plan protect(Plan plan, Progress progress) {
    if (plan.request().classes().protection() == Protection.NONE) {
      return plan.withBackups(Backups.NONE);
    }
    return cheapest(SpareSwitches.routed(plan.withBackups(Backups.NONE), progress), progress);
  }

  private static Plan cheapest(Plan plan, Progress progress) {
    Plan shortest = withTables(plan, Slack.NONE, progress);
    boolean bulky = shortest.backups().entries() > ENTRIES_PER_MAIN_ENTRY * plan.routes().entries();
    boolean costly =
        plan.buffers() == BufferModel.LINK && shortest.laneCount() > plan.classes().count() + 1;
    return bulky || costly
        ? Collections.min(List.of(shortest, withTables(plan, Slack.SIDESTEP, progress)), CHEAPEST)
        : shortest;
  }

  private static Plan withTables(Plan plan, Slack slack, Progress progress) {
    List<IntervalTable> tables =
        plan.topology().isForest()
            ? Collections.nCopies(plan.topology().nodeCount(), IntervalTable.EMPTY)
            : BackupTables.of(plan, slack, progress);
    Turns oneStage = new Turns(List.of());
    if (tables.stream().allMatch(table -> table.entryCount() == 0)) {
      return plan.withBackups(new Backups(tables, oneStage, List.of()));
    }
    boolean classless =
        plan.request().classes().scheme() == ClassScheme.NONE
            && plan.classes() instanceof ClassRule.Single;
    return plan.withBackups(
        classless ? new Backups(tables, oneStage, List.of(0)) : Stages.of(plan, tables, progress));
  }
}
