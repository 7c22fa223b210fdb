package frond.protocols.check;

import frond.protocols.api.Property;
import frond.protocols.api.Trial;
import frond.protocols.runtime.Explainer;
import frond.protocols.runtime.GlobalState;
import frond.protocols.runtime.Recorder;
import frond.protocols.runtime.Schedule;
import frond.protocols.runtime.Simulation;
import frond.protocols.runtime.Step;
import frond.topologies.support.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A trial under way, with the observer judging each step. */
final class Execution<M> {
  private static final int MOST_BACKLOG = 10_000_000;
  private static final String ENDS = "the run ends";

  private final Trial<M> trial;
  private final long budget;
  private final Simulation<M> simulation;
  private final Recorder<M> recorder;
  private final @Nullable Explainer explainer;
  private final List<Consumer<GlobalState<M>>> watchers;
  private final List<Property<M>> safety;
  private @Nullable Violation violation;
  private boolean over;

  /** Starts all the processes. */
  Execution(Trial<M> trial, Schedule schedule, long budget, int mostSteps, boolean explained) {
    this.trial = trial;
    this.budget = budget;
    simulation = new Simulation<>(trial.network(), trial.actors(), schedule);
    explainer = explained && mostSteps > 0 ? trial.explainer() : null;
    recorder = new Recorder<>(trial.network(), trial::text, mostSteps, explainer);
    simulation.recordWith(recorder);
    watchers = trial.watchers();
    safety = trial.safety();
    try {
      for (int node = 0; node < trial.network().size() && !over; node++) {
        simulation.start(node);
        observe();
        stopIfOverBudget();
      }
      endIfDone();
    } catch (RuntimeException e) {
      blame(e);
    }
  }

  boolean isOver() {
    return over;
  }

  Optional<Violation> violation() {
    return Optional.ofNullable(violation);
  }

  GlobalState<M> state() {
    return simulation;
  }

  Execution<M> runToEnd() {
    while (!over) {
      step();
    }
    return this;
  }

  /** Takes the schedule's next step; if it has none, the run ends. */
  void step() {
    try {
      if (simulation.step()) {
        observe();
        endIfDone();
      } else {
        end();
      }
    } catch (RuntimeException e) {
      blame(e);
    }
  }

  private void observe() {
    for (int at = 0; at < watchers.size(); at++) {
      watchers.get(at).accept(simulation);
    }
    judge(safety, Violation.Type.SAFETY);
  }

  private void endIfDone() {
    if (!over && trial.isDone(simulation)) {
      end();
    }
    stopIfOverBudget();
  }

  private void stopIfOverBudget() {
    if (over) {
      return;
    }
    if (simulation.messages() + simulation.timers() > budget) {
      fail(
          ENDS,
          Violation.Type.BUDGET,
          "stopped at its budget of %,d messages and timers".formatted(budget));
    } else if (simulation.peakBacklog() > MOST_BACKLOG) {
      fail(
          ENDS,
          Violation.Type.BUDGET,
          "stopped with over %,d messages on their way".formatted(MOST_BACKLOG));
    }
  }

  private void end() {
    judge(trial.liveness(), Violation.Type.LIVENESS);
    over = true;
  }

  private void judge(List<Property<M>> properties, Violation.Type type) {
    for (int at = 0; at < properties.size() && !over; at++) {
      Property<M> property = properties.get(at);
      if (!property.holds().test(simulation)) {
        fail(property.name(), type, property.evidence().get());
      }
    }
  }

  /** A process that throws has met something it did not expect, which is a failure to trace. */
  private void blame(RuntimeException error) {
    if (error instanceof BadInputException) {
      throw error;
    }
    fail("no process throws an exception", Violation.Type.SAFETY, error.toString());
  }

  private void fail(String property, Violation.Type type, String evidence) {
    violation = new Violation(property, type, evidence);
    over = true;
  }

  Outcome outcome(long seed) {
    List<Step> steps = recorder.steps();
    return new Outcome(
        seed,
        trial.network().names(),
        simulation.messages(),
        simulation.rounds(),
        simulation.now(),
        trial.introduction(),
        trial.report(simulation),
        Stream.concat(safety.stream(), trial.liveness().stream()).map(Property::name).toList(),
        violation(),
        explainer == null ? List.of() : explainer.initialVariables(),
        steps,
        recorder.isFull());
  }
}
