package frond.protocols.runtime;

/**
 * One process of a distributed algorithm, as a state machine: no thread, clock, randomness or view
 * of the graph. Its handlers run one at a time, and all their effects go through {@code out}.
 *
 * @param <M> the messages and alarms: immutable values, such as records
 */
public interface Actor<M> {
  /** Runs once, before anything arrives. */
  default void start(Outbox<M> out) {}

  /** Handles a message that came in by {@code port}; an answer goes out by the same port. */
  void receive(int port, M message, Outbox<M> out);

  /** Handles an alarm given to {@link Outbox#setTimer}. */
  default void timeout(M alarm, Outbox<M> out) {
    throw new IllegalStateException("a timer was set, but timeout is not overridden");
  }

  /** Runs on return from a crash. Fields that this does not clear count as stable storage. */
  default void restart(Outbox<M> out) {
    start(out);
  }

  /** Gives the variables as the textbook names them. It must change nothing in the process. */
  default void describe(Variables variables, Notation say) {}
}
