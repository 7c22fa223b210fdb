package frond.cli.analyze;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import frond.cli.console.Flags;
import frond.cli.emulate.ResultJson.KnotJson;
import frond.emulator.analysis.Analysis;
import frond.emulator.analysis.DeadlockExperiment.Trial;
import frond.emulator.result.Summary;
import frond.plan.Plan;
import frond.routing.judge.Judgement;
import frond.topologies.model.Components;
import frond.topologies.model.CutOff;
import frond.topologies.support.Spelling;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An analysis as JSON has it. The first of the runs is the one with a single class. */
record AnalysisJson(
    String input,
    int nodes,
    int links,
    int components,
    long cutOffPairs,
    CutOff cutOff,
    String metric,
    List<TablesJson> schemes,
    List<String> refusals,
    String scheme,
    String buffers,
    int bufferSize,
    List<RunJson> runs,
    boolean safe) {
  record TablesJson(
      String scheme,
      long entries,
      int maxEntries,
      long groups,
      double busiestLink,
      double meanStretch,
      double maxStretch,
      boolean valid,
      boolean optimal,
      boolean neighbourly,
      boolean linear) {
    static TablesJson of(Analysis.Tables tables) {
      Judgement judgement = tables.judgement();
      return new TablesJson(
          tables.scheme(),
          tables.entries(),
          tables.maxEntries(),
          tables.groups(),
          judgement.load().busiest(),
          judgement.stretch().mean(),
          judgement.stretch().max(),
          judgement.valid(),
          judgement.optimal(),
          judgement.neighbourly(),
          judgement.linear());
    }
  }

  record RunJson(
      String rule,
      int classes,
      boolean deadlockFree,
      @JsonUnwrapped Summary summary,
      @Nullable KnotJson knot) {
    static RunJson of(Trial trial) {
      Plan plan = trial.plan();
      return new RunJson(
          plan.classes().name(),
          plan.laneCount(),
          trial.verification().deadlockFree(),
          Summary.of(trial.result()),
          trial.result().knot().map(knot -> KnotJson.of(knot, plan.topology())).orElse(null));
    }
  }

  static AnalysisJson of(String input, Analysis analysis) {
    Trial unprotected = analysis.experiment().unprotected();
    Plan plan = unprotected.plan();
    return new AnalysisJson(
        input,
        plan.topology().nodeCount(),
        plan.topology().workingLinkCount(),
        new Components(plan.topology()).count(),
        analysis.cutOff().pairs(),
        analysis.cutOff(),
        Spelling.of(plan.metric()),
        analysis.schemes().stream().map(TablesJson::of).toList(),
        analysis.refusals().stream()
            .map(refusal -> refusal.scheme() + ": " + Flags.in(refusal.reason()))
            .toList(),
        plan.scheme(),
        Spelling.of(plan.buffers()),
        analysis.experiment().bufferSize(),
        Stream.concat(Stream.of(unprotected), analysis.cures().stream()).map(RunJson::of).toList(),
        analysis.safe());
  }
}
