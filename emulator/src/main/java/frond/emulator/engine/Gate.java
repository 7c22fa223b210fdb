package frond.emulator.engine;

import org.jspecify.annotations.Nullable;

/** Flow control at work: when a channel may send into a bank, and how it learns that. */
interface Gate {
  /** Whether the sender may start a packet for this level; if so, it does. */
  boolean tryEnter(Channel channel, int level);

  /** The bank that takes a packet that has arrived, or null if there is no room. */
  @Nullable Bank bankFor(Channel channel, Packet packet);

  /** What a packet that finds no room is counted as. */
  default DropCause overflow() {
    return DropCause.BUFFER_FULL;
  }

  /** A packet that waits has taken a buffer. */
  default void filled(Bank bank) {}

  /** A packet that came by this channel has left the bank. Returns whether it opened at once. */
  default boolean emptied(Bank bank, Channel cameBy) {
    return false;
  }

  /** A packet for this level was lost on the way. Returns whether the bank opened at once. */
  default boolean forfeited(Channel channel, int level) {
    return false;
  }

  /** A signal has reached the channel's sender. */
  default void signalled(Channel channel, int level) {}

  /** Whether no sender can enter the bank until packets leave it. */
  default boolean isShut(Bank bank) {
    return false;
  }

  /** How many packets keep a bank shut once it is. */
  default int keepsShut(Bank bank) {
    return bank.capacity;
  }
}
