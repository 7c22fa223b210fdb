package frond.emulator.engine;

import java.util.OptionalLong;

/** Keeps a detector's score against the truth. */
final class Alarms {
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

  RecoveryReport report() {
    return new RecoveryReport(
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
