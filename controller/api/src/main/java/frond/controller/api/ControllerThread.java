package frond.controller.api;

import java.time.Duration;
import java.util.concurrent.Executor;

/** The one thread that owns the services. Any thread may hand it work. */
public interface ControllerThread extends Executor {
  void after(Duration delay, Runnable job);

  /** Runs a job again and again, with a pause before each run. */
  default void every(Duration pause, Runnable job) {
    after(
        pause,
        () -> {
          try {
            job.run();
          } finally {
            every(pause, job);
          }
        });
  }
}
