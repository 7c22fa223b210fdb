package frond.emulator.engine;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;

/** Polls the blocked queues for a detector, as a switch's software would. */
public final class Recoverer {
  private static final int POLLS_PER_TIMEOUT = 2;

  /** One way to find and end deadlocks. */
  interface Detector {
    void poll(List<DeadlockAnalysis.Wait> blocked);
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
    List<DeadlockAnalysis.Wait> blocked = DeadlockAnalysis.blockedQueues(engine);
    detector.poll(blocked);
    if (!runIsOver.getAsBoolean()) {
      // With nothing blocked, there is nothing to see before the next event.
      long next = engine.now() + period;
      engine.setTimer(timer, blocked.isEmpty() ? Math.max(next, engine.nextEventTime()) : next);
    }
  }

  public Recovery.Report report() {
    return alarms.report();
  }

  /** Keeps a detector's score against the truth. */
  static final class Alarms {
    private final Recovery.Method method;
    private final long timeout;
    private long trueAlarms;
    private long falseAlarms;
    private long packetsLost;
    private double timeToDetect;
    private long maxTimeToDetect;
    private long probeMessages;

    Alarms(Recovery.Method method, long timeout) {
      this.method = method;
      this.timeout = timeout;
    }

    /** Counts an alarm about packets that had been stuck since some time, or were not stuck. */
    void raise(long now, OptionalLong stuckSince, int packets) {
      packetsLost += packets;
      if (stuckSince.isEmpty()) {
        falseAlarms++;
        return;
      }
      long late = now - stuckSince.getAsLong();
      trueAlarms++;
      timeToDetect += (double) late;
      maxTimeToDetect = Math.max(maxTimeToDetect, late);
    }

    void countProbeMessage() {
      probeMessages++;
    }

    Recovery.Report report() {
      return new Recovery.Report(
          method,
          timeout,
          trueAlarms + falseAlarms,
          falseAlarms,
          packetsLost,
          timeToDetect / (double) Math.max(1, trueAlarms),
          maxTimeToDetect,
          probeMessages);
    }
  }
}
