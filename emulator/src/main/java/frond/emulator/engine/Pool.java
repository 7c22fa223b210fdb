package frond.emulator.engine;

import frond.emulator.hardware.Dimensions;
import frond.plan.Buffer;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node's or an incoming link's buffers, and the channels that wait for them. A buffer is made
 * when it is first needed. With very many lanes, as with one for each destination, only the buffers
 * in use are kept, so that memory follows the packets and not pools times lanes.
 */
final class Pool {
  private static final int MOST_LANES_KEPT = 128;

  final int node;
  final int port;
  final List<Channel> feeders = new ArrayList<>(1);
  boolean hasRefusedQueues; // false while no feeder has had any

  private final Dimensions dimensions;
  final @Nullable LaneBuffer[] kept; // by lane
  private final @Nullable InUse inUse;
  private int headroom = -1;
  private @Nullable Channel firstBlocked;
  private @Nullable Channel lastBlocked;

  private record InUse(Int2ObjectOpenHashMap<LaneBuffer> buffers, ArrayDeque<LaneBuffer> spares) {}

  Pool(int node, int port, int laneCount, Dimensions dimensions) {
    this.node = node;
    this.port = port;
    this.dimensions = dimensions;
    boolean few = laneCount <= MOST_LANES_KEPT;
    kept = new LaneBuffer[few ? laneCount : 1];
    inUse = few ? null : new InUse(new Int2ObjectOpenHashMap<>(2), new ArrayDeque<>(1));
  }

  LaneBuffer buffer(int lane) {
    LaneBuffer buffer = lane < kept.length ? kept[lane] : null;
    return buffer != null ? buffer : findOrMake(lane);
  }

  private LaneBuffer findOrMake(int lane) {
    if (inUse == null || lane < kept.length) {
      LaneBuffer buffer = fitted(new LaneBuffer(this, /* borrowed= */ false), lane);
      kept[lane] = buffer;
      return buffer;
    }
    LaneBuffer buffer = inUse.buffers().get(lane);
    if (buffer == null) {
      buffer =
          fitted(
              inUse.spares().isEmpty()
                  ? new LaneBuffer(this, /* borrowed= */ true)
                  : inUse.spares().pop(),
              lane);
      inUse.buffers().put(lane, buffer);
    }
    return buffer;
  }

  private LaneBuffer fitted(LaneBuffer buffer, int lane) {
    buffer.lane = lane;
    // Only sizes that the user gave can differ between lanes.
    boolean asFirst = lane > 0 && dimensions.hardware().bufferSizes().size() <= 1;
    buffer.capacity = asFirst ? buffer(0).capacity : dimensions.capacity(buffer.address());
    return buffer;
  }

  void takeBack(LaneBuffer buffer) {
    if (inUse != null && inUse.buffers().remove(buffer.lane) != null) {
      inUse.spares().push(buffer);
    }
  }

  int fullHeadroom() {
    if (headroom < 0) {
      headroom = dimensions.headroom(new Buffer(node, port, 0));
    }
    return headroom;
  }

  /** Notes that a channel stands idle for want of room here. */
  void addBlocked(Channel channel) {
    if (channel.listedAsBlocked) {
      return;
    }
    channel.listedAsBlocked = true;
    channel.nextBlocked = null;
    if (lastBlocked == null) {
      firstBlocked = channel;
    } else {
      lastBlocked.nextBlocked = channel;
    }
    lastBlocked = channel;
  }

  /** Tells the feeders' parked queues that there may be room at this lane. */
  void opened(int lane) {
    for (int at = 0; hasRefusedQueues && at < feeders.size(); at++) {
      RefusedQueues refused = feeders.get(at).refused;
      if (refused != null) {
        refused.opened(lane);
      }
    }
  }

  /** Empties the list of blocked channels, and returns the one that has waited longest. */
  @Nullable Channel takeBlocked() {
    Channel first = firstBlocked;
    if (first != null) {
      firstBlocked = null;
      lastBlocked = null;
    }
    return first;
  }
}
