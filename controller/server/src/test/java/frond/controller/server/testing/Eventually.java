package frond.controller.server.testing;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Waits for assertions to hold. */
public final class Eventually {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  private Eventually() {}

  public static void eventually(Runnable assertions) {
    long deadline = System.nanoTime() + TIMEOUT.toNanos();
    while (true) {
      try {
        assertions.run();
        return;
      } catch (AssertionError notYet) {
        if (System.nanoTime() > deadline) {
          throw notYet;
        }
        LockSupport.parkNanos(10_000_000);
      }
    }
  }
}
