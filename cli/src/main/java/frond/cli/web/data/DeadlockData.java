package frond.cli.web.data;

import frond.emulator.Emulator;
import frond.emulator.analysis.DeadlockExperiment;
import frond.emulator.traffic.FlowTraffic;
import frond.plan.Plan;
import frond.plan.request.ClassScheme;
import frond.plan.verify.Flow;
import frond.topologies.support.Progress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The dependency cycle that the plan's routes have with one class, and a run that closes one. */
record DeadlockData(List<WaitData> cycle, @Nullable Replay replay, @Nullable String noReplay) {
  private static final String TOO_LONG =
      "The run that deadlocks is too long to replay; frond analyze shows its end.";

  record WaitData(BufferData buffer, Flow flow) {}

  record FlowData(int source, int destination, long packets) {}

  /** The same flows with one class, and with {@code classes} of them. */
  record Replay(
      List<FlowData> flows,
      int bufferSize,
      String classRule,
      int classes,
      Recording unsafe,
      Recording safe) {}

  static DeadlockData of(Study study, Progress progress) {
    if (!study.isDrawn()) {
      return new DeadlockData(List.of(), null, null);
    }
    Plan plan = study.plan(progress);
    DeadlockExperiment experiment = DeadlockExperiment.on(plan, 1, progress);
    List<WaitData> cycle =
        experiment.unprotected().verification().cycle().stream()
            .map(
                wait -> new WaitData(BufferData.of(wait.buffer(), study.directions()), wait.flow()))
            .toList();
    if (cycle.isEmpty()) {
      return without(
          cycle,
          "No buffers can wait for each other in a circle under these routes, so there is no deadlock to replay. Node buffers, or another scheme, may have one.");
    }
    if (!experiment.unprotected().result().deadlocked()) {
      return without(
          cycle,
          "No traffic was found that closes this cycle, so there is no replay. That does not prove one class safe.");
    }
    if (!(experiment.traffic() instanceof FlowTraffic traffic)) {
      return without(cycle, TOO_LONG);
    }
    DeadlockExperiment.Trial cure = experiment.with(plan, progress);
    if (!cure.verification().deadlockFree()) {
      cure = experiment.with(ClassScheme.FEWEST, progress);
    }
    Replay replay =
        new Replay(
            traffic.flows().stream()
                .map(flow -> new FlowData(flow.source(), flow.destination(), flow.packets()))
                .toList(),
            experiment.bufferSize(),
            cure.plan().classes().name(),
            cure.plan().laneCount(),
            record(experiment.unprotected().plan(), experiment, study, progress),
            record(cure.plan(), experiment, study, progress));
    return replay.unsafe().cut() || replay.safe().cut()
        ? without(cycle, TOO_LONG)
        : new DeadlockData(cycle, replay, null);
  }

  private static DeadlockData without(List<WaitData> cycle, String why) {
    return new DeadlockData(cycle, null, why);
  }

  private static Recording record(
      Plan plan, DeadlockExperiment experiment, Study study, Progress progress) {
    Recorder recorder = new Recorder(study.directions());
    return recorder.recording(
        Emulator.run(plan, experiment.settings(), experiment.traffic(), recorder, progress));
  }
}
