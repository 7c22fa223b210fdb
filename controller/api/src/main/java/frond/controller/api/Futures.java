package frond.controller.api;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Ways to carry on from the services' futures. */
public final class Futures {
  private Futures() {}

  /** Hands the result, or the reason for a failure, to a job of its own on the thread. */
  @SuppressWarnings("FutureReturnValueIgnored") // both outcomes are handled here
  public static <T> void whenDone(
      CompletableFuture<T> future,
      ControllerThread thread,
      Consumer<T> succeeded,
      Consumer<String> failed) {
    future.whenComplete(
        (result, failure) ->
            thread.execute(
                failure == null
                    ? () -> succeeded.accept(result)
                    : () -> failed.accept(SwitchException.reason(failure))));
  }

  /** Done when all are; fails if any does. */
  public static CompletableFuture<Void> all(List<? extends CompletableFuture<?>> futures) {
    return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new));
  }
}
