package frond.protocols.deadlock.detection;

import frond.protocols.deadlock.manager.Wait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable list of waits that grows at one end in constant time, sharing the rest. */
final class Chain {
  static final Chain EMPTY = new Chain(null, null, null);

  private final @Nullable Wait oldest;
  private final @Nullable Wait newest;
  private final @Nullable Chain rest;
  private final int length;

  private Chain(@Nullable Wait oldest, @Nullable Wait newest, @Nullable Chain rest) {
    this.oldest = oldest;
    this.newest = newest;
    this.rest = rest;
    length = rest == null ? 0 : rest.length + 1;
  }

  int length() {
    return length;
  }

  Chain plus(Wait wait) {
    return new Chain(oldest == null ? wait : oldest, wait, this);
  }

  /** The wait that was added first. */
  Wait oldest() {
    return Objects.requireNonNull(oldest);
  }

  /** The wait that was added last. */
  Wait newest() {
    return Objects.requireNonNull(newest);
  }

  List<Wait> newestFirst() {
    List<Wait> waits = new ArrayList<>();
    for (Chain link = this; link.rest != null; link = link.rest) {
      waits.add(link.newest());
    }
    return waits;
  }

  List<Wait> oldestFirst() {
    List<Wait> waits = newestFirst();
    Collections.reverse(waits);
    return waits;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Chain that && newestFirst().equals(that.newestFirst());
  }

  @Override
  public int hashCode() {
    return newestFirst().hashCode();
  }
}
