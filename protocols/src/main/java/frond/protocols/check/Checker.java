package frond.protocols.check;

import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Scenario;
import frond.protocols.api.Trial;
import frond.protocols.runtime.Conditions;
import frond.protocols.runtime.Incident;
import frond.protocols.runtime.Network;
import frond.protocols.runtime.Schedule;
import frond.protocols.runtime.SeededSchedule;
import frond.protocols.runtime.Step;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Runs an algorithm on one input and judges its properties. It does not ask whether the environment
 * suits the algorithm: {@link Environment#breaches} does.
 */
public final class Checker {
  /** A failure later in a run than this is reported, but not traced. */
  public static final int LONGEST_TRACE = 200_000;

  private final Subject subject;

  /** Checks without faults. */
  public Checker(Algorithm algorithm, Input input) {
    this(algorithm, algorithm.read(input), Environment.usualFor(algorithm));
  }

  public Checker(Algorithm algorithm, Scenario scenario, Environment environment) {
    this(
        new Subject(
            scenario,
            environment,
            algorithm.assumptions().contains(Assumption.BOUNDED_DELAY),
            false));
  }

  private Checker(Subject subject) {
    this.subject = subject;
  }

  /** The same checker, whose recorded steps also have the processes' reasons and variables. */
  public Checker explaining() {
    return new Checker(subject.explained(true));
  }

  /** One run, whose steps are not recorded. */
  public Outcome run(long seed) {
    return run(seed, 0);
  }

  /** One run, of which up to {@code mostSteps} steps are recorded. */
  public Outcome run(long seed, int mostSteps) {
    return execute(seed, mostSteps).outcome(seed);
  }

  /** Tries {@code count} seeds from {@code first} on. */
  public Survey trySeeds(long first, long count, Progress progress) {
    LongSummaryStatistics messages = new LongSummaryStatistics();
    for (long tried = 1; tried <= count; tried++) {
      long seed = first + tried - 1;
      Execution<?> execution = execute(seed, 0);
      if (execution.violation().isPresent()) {
        return new Survey(tried, true, messages, Optional.of(shrink(execution.outcome(seed))));
      }
      messages.accept(execution.state().messages());
      progress.report("trying seeds", tried, count);
    }
    return new Survey(count, true, messages, Optional.empty());
  }

  /** Tries every order of events. The seed fixes only the workload. */
  public Survey exhaust(long seed, long mostStates, Progress progress) {
    Survey found = new Explorer(subject.explained(false), seed).explore(mostStates, progress);
    return new Survey(
        found.tried(), found.complete(), found.messages(), found.failure().map(this::shrink));
  }

  /** A short run in which the same property fails, or the given one if it is too long to trace. */
  public Outcome shrink(Outcome failure) {
    if (failure.violation().orElseThrow().type() == Violation.Type.BUDGET) {
      return failure;
    }
    Outcome whole = failure.moreSteps() ? run(failure.seed(), LONGEST_TRACE) : failure;
    if (whole.moreSteps()) {
      return failure;
    }
    Outcome shrunk = Shrinker.shrink(subject.explained(false), whole);
    return subject.explained() ? replay(shrunk.seed(), shrunk.steps(), "the shrunk run") : shrunk;
  }

  /**
   * Takes the steps of an earlier run again. If the run is then not over, as when the algorithm has
   * been mended, it goes on without further faults.
   *
   * @param source what to blame for a step that cannot happen
   */
  public Outcome replay(long seed, List<Step> steps, Object source) {
    Replay<?> replay = Replay.start(subject, seed, steps.size() + LONGEST_TRACE);
    for (int at = 0; at < steps.size() && !replay.execution.isOver(); at++) {
      Step step = steps.get(at);
      if (!replay.follow(step)) {
        throw BadInputException.in(
            source,
            "step %d (%s at %s) cannot happen; the algorithm, its input or its options differ"
                .formatted(at + 1, step.kind().text(), step.node()));
      }
    }
    replay.finish(Long.MAX_VALUE);
    return replay.execution.outcome(seed);
  }

  private Execution<?> execute(long seed, int mostSteps) {
    Environment environment = subject.environment();
    Trial<?> trial = subject.scenario().trial(seed);
    List<Incident> incidents = incidents(trial.network(), seed);
    Schedule schedule =
        new SeededSchedule(trial.network(), environment.conditions(), seed, incidents);
    return new Execution<>(trial, schedule, environment.budget(), mostSteps, subject.explained())
        .runToEnd();
  }

  private List<Incident> incidents(Network network, long seed) {
    List<Outage> outages = subject.environment().outages();
    if (outages.isEmpty()) {
      return List.of();
    }
    long ticks =
        undisturbedTicks(seed) * 5 / 4; // most strike under way, and some when all is quiet
    SplittableRandom random = new SplittableRandom(seed).split();
    List<Incident> incidents = new ArrayList<>();
    outages.forEach(outage -> incidents.addAll(outage.draw(network, random, ticks)));
    return incidents;
  }

  /** How long the run takes without outages. */
  private long undisturbedTicks(long seed) {
    Trial<?> trial = subject.scenario().trial(seed);
    Conditions conditions = subject.environment().conditions();
    Schedule schedule = new SeededSchedule(trial.network(), conditions, seed);
    return new Execution<>(trial, schedule, subject.environment().budget(), 0, false)
        .runToEnd()
        .state()
        .now();
  }
}
