package frond.protocols.check;

import frond.protocols.api.Trial;
import frond.protocols.runtime.Incident;
import frond.protocols.runtime.Kind;
import frond.protocols.runtime.ManualSchedule;
import frond.protocols.runtime.ManualSchedule.Pending;
import frond.protocols.runtime.Network;
import frond.protocols.runtime.Step;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A run whose steps are picked one at a time. */
final class Replay<M> {
  final Trial<M> trial;
  final ManualSchedule schedule;
  final Execution<M> execution;
  private final boolean timely;
  private long effort;

  private Replay(Subject subject, Trial<M> trial, int mostSteps) {
    Environment environment = subject.environment();
    this.trial = trial;
    timely = subject.timely();
    schedule = new ManualSchedule(trial.network(), environment.conditions(), timely);
    execution =
        new Execution<>(trial, schedule, environment.budget(), mostSteps, subject.explained());
    effort = trial.network().size();
  }

  /** Starts the processes; up to {@code mostSteps} steps will be recorded. */
  static Replay<?> start(Subject subject, long seed, int mostSteps) {
    return new Replay<>(subject, subject.scenario().trial(seed), mostSteps);
  }

  /** Takes a step of another run, or returns false if nothing like it can happen here now. */
  boolean follow(Step step) {
    if (step.kind() == Kind.START) {
      return true;
    }
    if (step.kind().isIncident()) {
      List<Integer> nodes = step.group().stream().map(trial.network().names()::indexOf).toList();
      if (nodes.isEmpty() || nodes.contains(-1)) {
        return false;
      }
      inflict(new Incident(step.time(), step.kind(), nodes));
      return true;
    }
    List<Pending> alike = enabled().stream().filter(each -> matches(each, step)).toList();
    Optional<Pending> event =
        alike.stream()
            .filter(each -> isOnTime(each, step))
            .findFirst()
            .or(() -> alike.stream().findFirst());
    boolean mishap = step.kind() == Kind.LOSE || step.kind() == Kind.DUPLICATE;
    event.ifPresent(found -> take(found, mishap ? step.kind() : Kind.RECEIVE, step.time()));
    return event.isPresent();
  }

  /** Goes on without further faults, oldest event first, for at most so many steps. */
  void finish(long mostSteps) {
    for (long steps = 0; steps <= mostSteps && !execution.isOver(); steps++) {
      List<Pending> enabled = enabled();
      if (enabled.isEmpty()) {
        execution.step();
      } else {
        take(enabled.get(0), Kind.RECEIVE);
      }
    }
  }

  /** Lets an enabled event happen early. Where time counts, a tick would only multiply states. */
  void take(Pending event, Kind fate) {
    take(event, fate, event.since() + (timely ? 0 : 1));
  }

  private void take(Pending event, Kind fate, long time) {
    schedule.choose(event, fate, time);
    execution.step();
  }

  void inflict(Incident incident) {
    schedule.inflict(incident);
    execution.step();
  }

  /** A measure of the work done so far. */
  long effort() {
    return effort;
  }

  private List<Pending> enabled() {
    List<Pending> enabled = schedule.enabled();
    effort += 1 + enabled.size();
    return enabled;
  }

  /** Tells apart two messages or alarms that read alike. */
  private static boolean isOnTime(Pending event, Step step) {
    return step.sentAt() == null ? event.deadline() == step.time() : event.since() == step.sentAt();
  }

  private boolean matches(Pending event, Step step) {
    Network network = trial.network();
    boolean timer = event.kind() == Kind.TIMEOUT;
    if (timer != (step.kind() == Kind.TIMEOUT)
        || !network.name(event.node()).equals(step.node())
        || !(timer || Objects.equals(step.port(), event.port()))) {
      return false;
    }
    if (timer || event.kind() == Kind.RECEIVE) {
      return textOf(event).equals(step.message());
    }
    return step.message() == null;
  }

  @SuppressWarnings("unchecked") // messages and alarms are all that is asked for
  private String textOf(Pending event) {
    return trial.text((M) event.payload());
  }
}
