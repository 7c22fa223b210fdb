package frond.emulator.sweep;

import frond.topologies.support.BadInputException;

/** One of {@code count} equal parts. Part 0 is part {@code count}, so either way to count works. */
public record Shard(int index, int count) {
  public static final Shard WHOLE = new Shard(1, 1);

  public Shard {
    if (count < 1 || index < 0 || index > count) {
      throw new BadInputException("a shard is I/N with I from 1 to N, not " + index + "/" + count);
    }
  }

  /** Runs are dealt out in turn, so that each shard gets its part of the slow ones. */
  boolean has(int run) {
    return (run + 1) % count == index % count;
  }
}
