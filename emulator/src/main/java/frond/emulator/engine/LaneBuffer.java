package frond.emulator.engine;

import frond.plan.Buffer;

/** The state of a {@link Buffer}: the buffers of one lane in one pool. */
final class LaneBuffer {
  final Pool pool;
  private final boolean borrowed; // it stands for a lane only while that is in use
  int lane;
  int capacity;
  int held; // packets that are here
  long changedAt; // when one last came or went

  int claimed; // credits that are out: for packets here, packets on the way, or on their way back

  boolean pausing; // the last PFC frame that it sent was a pause
  int framesOnTheWay;

  LaneBuffer(Pool pool, boolean borrowed) {
    this.borrowed = borrowed;
    this.pool = pool;
  }

  /** Goes back to its pool if it is idle, and only borrowed. */
  void releaseIfIdle() {
    if (borrowed && held == 0 && claimed == 0 && !pausing && framesOnTheWay == 0) {
      pool.takeBack(this);
    }
  }

  Buffer address() {
    return new Buffer(pool.node, pool.port, lane);
  }
}
