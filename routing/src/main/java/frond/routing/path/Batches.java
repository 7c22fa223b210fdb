package frond.routing.path;

import frond.topologies.support.Progress;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * Spreads numbered items over all cores. The batches depend on the size of the work alone, so
 * results that are combined in their order are the same for any number of threads.
 *
 * @param stepsPerItem roughly how many inner-loop steps an item takes
 */
public record Batches(String task, int items, long stepsPerItem, Progress progress) {
  private static final long STEPS_WORTH_A_THREAD = 200_000;
  private static final int MOST_BATCHES = 64;

  /** Work on the items {@code [from, to)} that gives a result. */
  @FunctionalInterface
  public interface Job<T> {
    T run(int from, int to);
  }

  /** Work on the items {@code [from, to)}. */
  @FunctionalInterface
  public interface Action {
    void run(int from, int to);
  }

  /** The batches' results, in order. There is at least one batch. */
  public <T> List<T> map(Job<T> job) {
    long worthwhile = Math.min(items, items * stepsPerItem / STEPS_WORTH_A_THREAD);
    long count = Math.min(MOST_BATCHES, worthwhile);
    if (count <= 1) {
      return List.of(job.run(0, items));
    }
    AtomicLong done = new AtomicLong();
    return IntStream.range(0, (int) count)
        .parallel()
        .mapToObj(
            batch -> {
              long start = (long) batch * items;
              T result = job.run((int) (start / count), (int) ((start + items) / count));
              progress.report(task, done.incrementAndGet(), count);
              return result;
            })
        .toList();
  }

  public void forEach(Action action) {
    map(
        (from, to) -> {
          action.run(from, to);
          return to;
        });
  }
}
