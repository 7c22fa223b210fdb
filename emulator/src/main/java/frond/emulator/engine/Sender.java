package frond.emulator.engine;

/** Whoever injected a packet, and is told of its fate. Each call may inject more. */
public interface Sender {
  Sender NONE = new Sender() {};

  /** One of its packets no longer waits at the source. */
  default void departed() {}

  default void delivered(Packet packet, int node) {}

  default void dropped(Packet packet, DropCause cause) {}
}
