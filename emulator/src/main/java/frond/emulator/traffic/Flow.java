package frond.emulator.traffic;

import frond.emulator.hardware.Time;
import frond.topologies.support.BadInputException;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * A number of packets from one node to another. A flow that is held up does not hold up the others
 * of its source.
 *
 * @param start the {@link Time} of its first packet
 * @param load the even rate of its packets; by default as fast as the network takes them, up to the
 *     speed of the source's fastest link
 * @param port its source port, which with its two ends fixes its path under a hash; by default the
 *     run's seed gives it one of its own
 */
public record Flow(
    int source, int destination, long packets, long start, OptionalDouble load, OptionalInt port) {
  public static final int PORTS = 1 << 16;

  public Flow {
    if (source == destination) {
      throw new BadInputException("a flow needs two different nodes");
    }
    if (packets < 1 || start < 0) {
      throw new BadInputException("a flow needs at least 1 packet, and a start at 0 or later");
    }
    if (port.orElse(0) < 0 || port.orElse(0) >= PORTS) {
      throw new BadInputException("a flow's port is from 0 to 65,535, not " + port.getAsInt());
    }
    Time.checked(start);
    load.ifPresent(Traffic::checkLoad);
  }

  public Flow(int source, int destination, long packets, long start, OptionalDouble load) {
    this(source, destination, packets, start, load, OptionalInt.empty());
  }

  public Flow withLoad(double other) {
    return new Flow(source, destination, packets, start, OptionalDouble.of(other), port);
  }

  public Flow withPackets(long other) {
    return new Flow(source, destination, other, start, load, port);
  }

  /** Stored sweeps are known by this text, so it names a port only where there is one. */
  @Override
  public String toString() {
    return "Flow[source="
        + source
        + ", destination="
        + destination
        + ", packets="
        + packets
        + ", start="
        + start
        + ", load="
        + load
        + (port.isEmpty() ? "" : ", port=" + port)
        + "]";
  }

  /** A flow that starts at once and sends as fast as it can. */
  public static Flow of(int source, int destination, long packets) {
    return new Flow(source, destination, packets, 0, OptionalDouble.empty());
  }
}
