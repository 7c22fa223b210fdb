package frond.emulator.engine;

import frond.emulator.hardware.Dimensions;
import frond.topologies.support.BadInputException;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;

/**
 * How a network that may deadlock gets out again, at the price of packets.
 *
 * @param timeout how long a buffer stands still before the method acts; by default so many packet
 *     times as the method says, and two round trips of the longest link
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
    long packetTime = (long) Math.ceil(dimensions.packetTime());
    long patience =
        timeout.orElseGet(
            () -> method.packetTimes * packetTime + 2 * dimensions.longestRoundTrip());
    Alarms alarms = new Alarms(method, patience);
    Recoverer.Detector detector =
        method == Method.PROBES
            ? new Probes(engine, patience, alarms)
            : new Watchdog(engine, patience, alarms);
    return new Recoverer(engine, detector, alarms, Math.max(patience, packetTime), runIsOver);
  }
}
