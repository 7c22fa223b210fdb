package frond.controller.core;

import frond.controller.api.EventSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The listeners of one service. */
abstract class Publisher<E> implements EventSource<E> {
  private final List<Consumer<E>> listeners = new CopyOnWriteArrayList<>();

  @Override
  public final void addListener(Consumer<E> listener) {
    listeners.add(listener);
  }

  @Override
  public final void removeListener(Consumer<E> listener) {
    listeners.remove(listener);
  }

  final void publish(E event) {
    listeners.forEach(listener -> listener.accept(event));
  }
}
