package frond.emulator.hardware;

import frond.topologies.support.BadInputException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * What a plan does not say about its network.
 *
 * @param bufferSizes the packets that a pool holds in each class, the last size standing for all
 *     later classes; where empty, {@link Dimensions} fits each pool to its links
 * @param bitsPerSecond every link's bandwidth, in place of the topology's
 * @param delay every link's delay in {@link Time}, in place of the topology's
 */
public record Hardware(
    FlowControl flowControl,
    Arbitration arbitration,
    List<Integer> bufferSizes,
    PacketSizes packetSizes,
    OptionalDouble bitsPerSecond,
    OptionalLong delay) {
  public static final Hardware DEFAULT =
      new Hardware(
          FlowControl.CREDITS,
          Arbitration.ROUND_ROBIN,
          List.of(),
          PacketSizes.DEFAULT,
          OptionalDouble.empty(),
          OptionalLong.empty());

  public Hardware {
    bufferSizes = List.copyOf(bufferSizes);
    if (bufferSizes.stream().anyMatch(size -> size < 1)) {
      throw new BadInputException("a buffer size must be at least 1 packet");
    }
    if (!(bitsPerSecond.orElse(1) > 0) || delay.orElse(0) < 0) {
      throw new BadInputException("a link needs a bandwidth above 0 and a delay of 0 or more");
    }
  }

  public Hardware with(FlowControl other) {
    return new Hardware(other, arbitration, bufferSizes, packetSizes, bitsPerSecond, delay);
  }

  public Hardware with(Arbitration other) {
    return new Hardware(flowControl, other, bufferSizes, packetSizes, bitsPerSecond, delay);
  }

  public Hardware with(PacketSizes other) {
    return new Hardware(flowControl, arbitration, bufferSizes, other, bitsPerSecond, delay);
  }

  public Hardware withBufferSizes(Integer... sizes) {
    return new Hardware(
        flowControl, arbitration, List.of(sizes), packetSizes, bitsPerSecond, delay);
  }

  public Hardware withBandwidth(double other) {
    return new Hardware(
        flowControl, arbitration, bufferSizes, packetSizes, OptionalDouble.of(other), delay);
  }

  public Hardware withDelay(long other) {
    return new Hardware(
        flowControl, arbitration, bufferSizes, packetSizes, bitsPerSecond, OptionalLong.of(other));
  }

  /** Which waiting packet a link sends next. Classes always take turns. */
  public enum Arbitration {
    /** Each pair of incoming port and class takes its turn; a node's new packets are one port. */
    ROUND_ROBIN,
    /** Within a class, packets leave in the order in which they came. */
    FIFO
  }
}
