package frond.controller.api;

import java.util.function.Consumer;

/** A service that tells of its changes, each after it has been made. */
public interface EventSource<E> {
  void addListener(Consumer<E> listener);

  void removeListener(Consumer<E> listener);
}
