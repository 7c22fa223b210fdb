package frond.protocols.runtime;

/**
 * A process with a perfect failure detector. It is told, after a delay, when a link fails or the
 * neighbour crashes, and when that is over. The news about one port comes in order, may repeat, and
 * on a FIFO link keeps its place among the messages. All ports start up; a restart brings news of
 * each.
 */
public interface PortWatcher<M> extends Actor<M> {
  void portDown(int port, Outbox<M> out);

  default void portUp(int port, Outbox<M> out) {}
}
