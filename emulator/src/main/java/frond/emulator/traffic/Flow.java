package frond.emulator.traffic;

import frond.emulator.hardware.Time;
import frond.topologies.support.BadInputException;
import java.util.OptionalDouble;

/**
 * A number of packets from one node to another. A flow that is held up does not hold up the others
 * of its source.
 *
 * @param start the {@link Time} of its first packet
 * @param load the even rate of its packets; by default as fast as the network takes them, up to the
 *     speed of the source's fastest link
 */
public record Flow(int source, int destination, long packets, long start, OptionalDouble load) {
  public Flow {
    if (source == destination) {
      throw new BadInputException("a flow needs two different nodes");
    }
    if (packets < 1 || start < 0) {
      throw new BadInputException("a flow needs at least 1 packet, and a start at 0 or later");
    }
    Time.checked(start);
    load.ifPresent(Traffic::checkLoad);
  }

  public Flow withLoad(double other) {
    return new Flow(source, destination, packets, start, OptionalDouble.of(other));
  }

  /** A flow that starts at once and sends as fast as it can. */
  public static Flow of(int source, int destination, long packets) {
    return new Flow(source, destination, packets, 0, OptionalDouble.empty());
  }
}
