package frond.controller.core;

import frond.controller.api.ControllerThread;
import frond.controller.api.Log;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A single-threaded executor as the controller's thread. A job that throws is logged. */
final class ExecutorThread implements ControllerThread {
  private final ScheduledExecutorService executor;
  private final Log log;

  ExecutorThread(ScheduledExecutorService executor, Log log) {
    this.executor = executor;
    this.log = log;
  }

  @Override
  public void execute(Runnable job) {
    unlessStopped(() -> executor.execute(() -> run(job)));
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // run() lets nothing escape into the future
  public void after(Duration delay, Runnable job) {
    unlessStopped(() -> executor.schedule(() -> run(job), delay.toNanos(), TimeUnit.NANOSECONDS));
  }

  private void unlessStopped(Runnable submission) {
    try {
      submission.run();
    } catch (RejectedExecutionException e) {
      if (!executor.isShutdown()) {
        throw e;
      }
    }
  }

  private void run(Runnable job) {
    try {
      job.run();
    } catch (RuntimeException e) {
      log.warn(
          "internal error: " + e + " at " + Arrays.stream(e.getStackTrace()).limit(5).toList());
    }
  }
}
