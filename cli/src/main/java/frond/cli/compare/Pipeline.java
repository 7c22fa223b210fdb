package frond.cli.compare;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Works on several inputs at once, and has their results printed in the order of the inputs. */
final class Pipeline implements AutoCloseable {
  /** Prints one input's result. */
  @FunctionalInterface
  interface Output {
    void print() throws IOException;
  }

  private static final int THREADS = Runtime.getRuntime().availableProcessors();

  /** One slow input should not leave the other threads idle. */
  private static final int MOST_WAITING = 8 * THREADS;

  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
  private final Queue<CompletableFuture<Output>> waiting = new ArrayDeque<>();

  void add(Supplier<Output> job) throws IOException {
    waiting.add(CompletableFuture.supplyAsync(job, threads));
    while (waiting.size() > MOST_WAITING || (!waiting.isEmpty() && waiting.element().isDone())) {
      printNext();
    }
  }

  /** For a job that needs all the memory, and uses all cores by itself. */
  void addAlone(Supplier<Output> job) throws IOException {
    finish();
    job.get().print();
  }

  void finish() throws IOException {
    while (!waiting.isEmpty()) {
      printNext();
    }
  }

  private void printNext() throws IOException {
    try {
      waiting.remove().join().print();
    } catch (CompletionException e) {
      if (e.getCause() instanceof OutOfMemoryError tooLarge) {
        throw tooLarge;
      }
      throw e;
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
