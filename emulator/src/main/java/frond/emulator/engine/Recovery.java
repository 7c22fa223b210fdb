package frond.emulator.engine;

import frond.emulator.engine.Recoverer.Alarms;
import frond.emulator.hardware.Dimensions;
import frond.topologies.support.BadInputException;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;

/**
 * How a network that may deadlock gets out again, at the price of packets.
 *
 * @param timeout how long a buffer stands still before the method acts; by default so many of the
 *     slowest link's packet times as the method says, and two round trips of the longest link
 */
public record Recovery(Method method, OptionalLong timeout) {
  /** How a deadlock is detected. */
  public enum Method {
    /** Buffers ask those that they wait for, and one of a knot drops a packet. */
    PROBES(10),
    /** A queue that stands still for too long is emptied, whatever the reason. */
    WATCHDOG(100);

    private final int packetTimes;

    Method(int packetTimes) {
      this.packetTimes = packetTimes;
    }
  }

  public Recovery {
    if (timeout.orElse(1) <= 0) {
      throw new BadInputException("a recovery time-out must be above 0");
    }
  }

  public static Recovery by(Method method) {
    return new Recovery(method, OptionalLong.empty());
  }

  /** Watches over an engine until {@code runIsOver}. */
  public Recoverer start(Engine engine, Dimensions dimensions, BooleanSupplier runIsOver) {
    long packetTime = (long) Math.ceil(dimensions.slowestPacketTime());
    long wait =
        timeout.orElseGet(
            () -> method.packetTimes * packetTime + 2 * dimensions.longestRoundTrip());
    Alarms alarms = new Alarms(method, wait);
    Recoverer.Detector detector =
        method == Method.PROBES
            ? new Probes(engine, wait, alarms)
            : new Watchdog(engine, wait, alarms);
    return new Recoverer(engine, detector, alarms, Math.max(wait, packetTime), runIsOver);
  }

  /**
   * What recovery did.
   *
   * @param alarms how often packets were dropped to end a deadlock
   * @param falseAlarms those of them where the packets would have moved on
   * @param meanTimeToDetect from when the knot closed to a true alarm; 0 without one
   * @param probeMessages the queries and replies that crossed a link
   */
  public record Report(
      Recovery.Method method,
      long timeout,
      long alarms,
      long falseAlarms,
      long packetsLost,
      double meanTimeToDetect,
      long maxTimeToDetect,
      long probeMessages) {}
}
