package frond.controller.app;

import frond.controller.api.ControllerThread;
import frond.topologies.support.Progress;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plans beside the controller's thread, which has hosts to answer. Only the newest job counts. */
final class PlanningWorker implements AutoCloseable {
  private final ControllerThread thread;

  /** Not one thread: a job that is slow to notice its cancelling must not hold up a repair. */
  private final ExecutorService pool = Executors.newFixedThreadPool(2, PlanningWorker::daemon);

  private volatile @Nullable Object newest;
  private volatile @Nullable Object idler;

  PlanningWorker(ControllerThread thread) {
    this.thread = thread;
  }

  private static Thread daemon(Runnable job) {
    Thread worker = new Thread(job, "frond-planner");
    worker.setDaemon(true);
    return worker;
  }

  boolean isBusy() {
    return newest != null;
  }

  /** Cancels any job under way. The outcome is told on the controller's thread. */
  <T> void start(
      Function<Progress, T> job, Consumer<T> succeeded, Consumer<RuntimeException> failed) {
    if (pool.isShutdown()) {
      return;
    }
    Object ticket = new Object();
    newest = ticket;
    idler = null;
    Progress stopIfOvertaken = stopUnless(() -> newest == ticket);
    pool.execute(
        () -> {
          try {
            stopIfOvertaken.report("starting", 0, 1);
            T result = job.apply(stopIfOvertaken);
            finish(ticket, () -> succeeded.accept(result));
          } catch (RuntimeException e) {
            finish(ticket, () -> failed.accept(e));
          }
        });
  }

  /** Runs a job that may as well fail, until it is done or another job starts. */
  void whileIdle(Consumer<Progress> job) {
    if (isBusy() || pool.isShutdown()) {
      return;
    }
    Object ticket = new Object();
    idler = ticket;
    CompletableFuture<?> unused =
        CompletableFuture.runAsync(() -> job.accept(stopUnless(() -> idler == ticket)), pool);
  }

  private static Progress stopUnless(BooleanSupplier wanted) {
    return (task, done, total) -> {
      if (!wanted.getAsBoolean()) {
        throw new CancellationException();
      }
    };
  }

  private void finish(Object ticket, Runnable report) {
    thread.execute(
        () -> {
          if (newest == ticket) {
            newest = null;
            report.run();
          }
        });
  }

  void cancel() {
    idler = null;
    newest = null;
  }

  @Override
  public void close() {
    cancel();
    pool.shutdown();
  }
}
