package frond.topologies.model;

import org.jspecify.annotations.Nullable;

/** One direction of a link, as its source states it: null where it says nothing. */
public record Arc(
    @Nullable Double weight, @Nullable Double delaySeconds, @Nullable Double bitsPerSecond) {
  public static final Arc PLAIN = new Arc(null, null, null);

  public static Arc weighing(double weight) {
    return new Arc(weight, null, null);
  }
}
