package frond.emulator.engine;

import frond.emulator.hardware.Time;
import frond.plan.Buffer;
import java.util.List;

/**
 * A deadlock that has happened: full buffers whose packets wait only for each other.
 *
 * @param formedAt the {@link Time} when its last packet came
 * @param buffers all of the knot, in order of node, port and lane
 * @param cycle some of them, each waiting for the next and the last for the first
 * @param stuckPackets all packets that can never move, those that wait behind a knot included
 */
public record Knot(
    Kind kind, long formedAt, List<StuckBuffer> buffers, List<Buffer> cycle, int stuckPackets) {
  /** The two kinds of store-and-forward deadlock. */
  public enum Kind {
    /** Two neighbours' node pools wait for each other. */
    DIRECT,
    /** The waits go round a ring of links. */
    INDIRECT
  }

  /** A buffer of the knot, how many packets are stuck in it, and what they wait for. */
  public record StuckBuffer(Buffer buffer, int packets, List<Buffer> waitsFor) {}
}
