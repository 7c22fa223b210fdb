package frond.emulator.engine;

import org.jspecify.annotations.Nullable;

/** Flow control at work: when a channel may send into a buffer, and how it learns that. */
interface FlowController {
  /** Whether the sender may start a packet for this lane; if so, it does. */
  boolean tryEnter(Channel channel, int lane);

  /** The buffer that takes a packet that has arrived, or null if there is no room. */
  @Nullable LaneBuffer bufferFor(Channel channel, Packet packet);

  /** What a packet that finds no room is counted as. */
  default DropCause overflow() {
    return DropCause.BUFFER_FULL;
  }

  /** A packet that waits has taken a buffer. */
  default void filled(LaneBuffer buffer) {}

  /** A packet that came by this channel has left the buffer. Returns whether it opened at once. */
  default boolean emptied(LaneBuffer buffer, Channel cameBy) {
    return false;
  }

  /** A packet for this lane was lost on the way. Returns whether the buffer opened at once. */
  default boolean forfeited(Channel channel, int lane) {
    return false;
  }

  /** A signal has reached the channel's sender. */
  default void signalled(Channel channel, int lane) {}

  /** Whether no sender can enter the buffer until packets leave it. */
  default boolean isShut(LaneBuffer buffer) {
    return false;
  }

  /** How many packets keep a buffer shut once it is. */
  default int keepsShut(LaneBuffer buffer) {
    return buffer.capacity;
  }
}
