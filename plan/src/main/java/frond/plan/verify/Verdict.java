package frond.plan.verify;

import frond.plan.Buffer;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Whether buffers can wait for each other in a circle, with the evidence. */
public sealed interface Verdict {
  /**
   * From any buffer that a packet holds, it may move to one that is later in {@link #order}.
   *
   * @param size at least the length of the order, which is listed only on demand
   */
  record DeadlockFree(long size, Supplier<Stream<Buffer>> listing) implements Verdict {
    public Stream<Buffer> order() {
      return listing.get();
    }
  }

  /** A shortest cycle: each buffer waits for the next, and the last for the first. */
  record Cyclic(List<Wait> cycle) implements Verdict {}
}
