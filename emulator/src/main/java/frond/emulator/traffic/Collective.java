package frond.emulator.traffic;

/** Exchanges in steps. In each step every rank sends one message, and receives one. */
public enum Collective {
  /** In step s, rank r sends to rank r + s. A step starts when all of the last one has arrived. */
  SHIFT(64 << 10),

  /**
   * A ring all-reduce: twice round, each rank passes one part of a vector to the next. It starts a
   * step when the part that it sent and the part that it was sent have both arrived.
   */
  ALL_REDUCE(4 << 20);

  private final long usualBytes;

  Collective(long usualBytes) {
    this.usualBytes = usualBytes;
  }

  /** The size of each message of a shift, or of the vector of an all-reduce, if none is given. */
  public long usualBytes() {
    return usualBytes;
  }

  public int steps(int ranks) {
    return (this == SHIFT ? 1 : 2) * (ranks - 1);
  }

  /** The rank that this one sends to in a step. Both count from 0. */
  public int partner(int rank, int step, int ranks) {
    return (rank + 1 + (this == SHIFT ? step : 0)) % ranks;
  }

  /** Whether a step waits for all ranks, and not just for a rank's neighbours in the ring. */
  public boolean hasBarriers() {
    return this == SHIFT;
  }

  /** The bytes that a rank sends in one step. */
  double bytesInAStep(long bytes, int ranks) {
    return this == SHIFT ? (double) bytes : (double) bytes / ranks;
  }
}
