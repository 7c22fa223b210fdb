package frond.emulator.engine;

import java.util.List;
import java.util.function.BooleanSupplier;

/** Polls the blocked queues for a detector, as a switch's software would. */
public final class Recoverer {
  private static final int POLLS_PER_TIMEOUT = 2;

  /** One way to find and end deadlocks. */
  interface Detector {
    void poll(List<Jam.Wait> blocked);
  }

  private final Engine engine;
  private final Detector detector;
  private final Alarms alarms;
  private final long period;
  private final BooleanSupplier runIsOver;
  private final int timer;

  Recoverer(
      Engine engine, Detector detector, Alarms alarms, long timeout, BooleanSupplier runIsOver) {
    this.engine = engine;
    this.detector = detector;
    this.alarms = alarms;
    this.runIsOver = runIsOver;
    period = Math.max(1, timeout / POLLS_PER_TIMEOUT);
    timer = engine.newTimer(this::poll);
    engine.setTimer(timer, period);
  }

  private void poll() {
    List<Jam.Wait> blocked = Jam.blockedQueues(engine);
    detector.poll(blocked);
    if (!runIsOver.getAsBoolean()) {
      // With nothing blocked, there is nothing to see before the next event.
      long next = engine.now() + period;
      engine.setTimer(timer, blocked.isEmpty() ? Math.max(next, engine.nextEventTime()) : next);
    }
  }

  public RecoveryReport report() {
    return alarms.report();
  }
}
