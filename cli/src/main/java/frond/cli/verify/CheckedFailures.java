package frond.cli.verify;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import frond.cli.console.Console;
import frond.cli.console.Flags;
import frond.cli.verify.FindingsJson.WaitJson;
import frond.plan.Plan;
import frond.routing.planner.FailureCheck.Outcome;
import frond.routing.planner.FailureCheck.Repaired;
import frond.routing.planner.FailureCheck.Unplannable;
import frond.routing.planner.Failures;
import frond.topologies.model.CutOff;
import frond.topologies.model.Topology;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What {@code --failures} found. */
record CheckedFailures(Plan plan, Failures cases, Coverage coverage, List<Outcome> outcomes) {
  /**
   * One case: {@code refusal} if no plan could be made, and else the repair's fields.
   *
   * @param link its two ends, where one link fails; else there are {@code links} or {@code
   *     switches}
   */
  @JsonInclude(Include.NON_NULL)
  public record FailureJson(
      @Nullable List<String> link,
      @Nullable List<List<String>> links,
      @Nullable List<String> switches,
      int number,
      boolean passed,
      @Nullable String refusal,
      @JsonUnwrapped @Nullable RepairJson repair) {
    String name() {
      if (switches != null) {
        return String.join(" and ", switches);
      }
      List<List<String>> all = link != null ? List.of(link) : Objects.requireNonNull(links);
      return String.join(" and ", all.stream().map(ends -> String.join(" - ", ends)).toList());
    }
  }

  /** The plan after a failure, and the changeover to it. */
  public record RepairJson(
      boolean delivers,
      boolean deadlockFree,
      boolean changeoverDeadlockFree,
      int classes,
      long undeliveredPairs,
      long cutOffPairs,
      CutOff cutOff,
      List<WaitJson> cycle,
      List<WaitJson> changeoverCycle) {}

  boolean passed() {
    return outcomes.stream().allMatch(Outcome::passed);
  }

  List<FailureJson> json() {
    return outcomes.stream().map(this::json).toList();
  }

  private FailureJson json(Outcome outcome) {
    Topology topology = plan.topology();
    List<Integer> failed = cases.failed(outcome.number());
    boolean ofLinks = cases.scope().part() == Failures.Part.LINKS;
    List<List<String>> links =
        ofLinks
            ? failed.stream().map(link -> FindingsJson.ends(link, topology)).toList()
            : List.of();
    return new FailureJson(
        links.size() == 1 ? links.get(0) : null,
        links.size() > 1 ? links : null,
        ofLinks ? null : failed.stream().map(topology::nodeName).toList(),
        outcome.number(),
        outcome.passed(),
        outcome instanceof Unplannable refused ? Flags.in(refused.cause()) : null,
        outcome instanceof Repaired repaired ? repair(repaired) : null);
  }

  private RepairJson repair(Repaired repaired) {
    return new RepairJson(
        repaired.delivery().complete(),
        repaired.cycle().isEmpty(),
        repaired.changeoverCycle().isEmpty(),
        repaired.classes(),
        repaired.delivery().undelivered(),
        repaired.delivery().cutOff().pairs(),
        repaired.delivery().cutOff(),
        WaitJson.of(repaired.cycle(), plan.topology()),
        repaired.changeoverCycle().stream()
            .map(step -> WaitJson.of(step.cause(), step.old() ? "old" : "new", plan.topology()))
            .toList());
  }

  /** One cycle stands for all: that of new tables if there is any, since it never goes away. */
  void printEvidence(Console console) {
    List<Repaired> repairs =
        outcomes.stream().filter(Repaired.class::isInstance).map(Repaired.class::cast).toList();
    for (Repaired repaired : repairs) {
      if (!repaired.cycle().isEmpty()) {
        console.println(
            "Without %s, these buffers wait in a circle:".formatted(json(repaired).name()));
        CycleTable.print(console, repaired.cycle(), plan.topology());
        return;
      }
    }
    for (Repaired repaired : repairs) {
      if (!repaired.changeoverCycle().isEmpty()) {
        console.println(
            "Without %s, these buffers wait in a circle unless the old plan's packets leave first:"
                .formatted(json(repaired).name()));
        CycleTable.printChangeover(console, repaired.changeoverCycle(), plan.topology());
        return;
      }
    }
  }
}
