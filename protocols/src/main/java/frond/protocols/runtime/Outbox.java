package frond.protocols.runtime;

import java.util.function.Function;
import java.util.function.Supplier;

/** All that a process can do to the world. Valid only during the handler that it is passed to. */
public interface Outbox<M> {
  /** How many ports this process has. They are numbered from 0. */
  int ports();

  void send(int port, M message);

  /** Hands {@code alarm} to this process's {@link Actor#timeout} after so many ticks. */
  void setTimer(long ticks, M alarm);

  /** Drops all of this process's timers, as a crash does. */
  void cancelTimers();

  /** Adds a line to the story of the run. The text is made only if the run is being recorded. */
  void note(Supplier<String> text);

  /**
   * Says why the process does what it is about to do. The text is made at once, and only if the run
   * is being explained.
   */
  default void explain(Function<Notation, String> reason) {}

  default void sendToAll(M message) {
    for (int port = 0; port < ports(); port++) {
      send(port, message);
    }
  }

  default void sendToAllBut(int spared, M message) {
    for (int port = 0; port < ports(); port++) {
      if (port != spared) {
        send(port, message);
      }
    }
  }
}
