package frond.emulator.engine;

import frond.emulator.hardware.FlowControl.Pfc;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Priority flow control. A buffer's pauses and resumes alternate, so a frame simply flips its
 * sender's state, and the order of two that arrive together does not matter.
 */
final class PfcController implements FlowController {
  private static final int DEFAULT_HYSTERESIS = 2;

  private final Pfc pfc;
  private final EventQueue events;
  private final Listener listener;
  private final LongOpenHashSet paused = new LongOpenHashSet();

  PfcController(Pfc pfc, EventQueue events, Listener listener) {
    this.pfc = pfc;
    this.events = events;
    this.listener = listener;
  }

  private static long key(Channel channel, int lane) {
    return ((long) lane << Integer.SIZE) | channel.id;
  }

  private int pauseAt(LaneBuffer buffer) {
    return pfc.pauseAt().orElse(buffer.capacity);
  }

  private int resumeAt(LaneBuffer buffer) {
    int pauseAt = pauseAt(buffer);
    return Math.min(pauseAt - 1, pfc.resumeAt().orElse(Math.max(0, pauseAt - DEFAULT_HYSTERESIS)));
  }

  @Override
  public boolean tryEnter(Channel channel, int lane) {
    return paused.isEmpty() || !paused.contains(key(channel, lane));
  }

  @Override
  public @Nullable LaneBuffer bufferFor(Channel channel, Packet packet) {
    LaneBuffer buffer = channel.buffer(packet.lane);
    int overThreshold = buffer.held - pauseAt(buffer);
    boolean fits =
        overThreshold < 0 || overThreshold < pfc.headroom().orElse(buffer.pool.fullHeadroom());
    return fits ? buffer : null;
  }

  @Override
  public DropCause overflow() {
    return DropCause.HEADROOM;
  }

  @Override
  public void filled(LaneBuffer buffer) {
    if (!buffer.pausing && buffer.held >= pauseAt(buffer)) {
      flip(buffer);
    }
  }

  @Override
  public boolean emptied(LaneBuffer buffer, Channel cameBy) {
    boolean resumes = buffer.pausing && buffer.held <= resumeAt(buffer);
    if (resumes) {
      flip(buffer);
    }
    return resumes;
  }

  private void flip(LaneBuffer buffer) {
    buffer.pausing = !buffer.pausing;
    for (Channel feeder : buffer.pool.feeders) {
      if (feeder.delay == 0) {
        flipSender(feeder, buffer.lane);
      } else {
        buffer.framesOnTheWay++;
        events.addSignal(feeder, buffer.lane);
      }
    }
  }

  @Override
  public void signalled(Channel channel, int lane) {
    flipSender(channel, lane);
    LaneBuffer buffer = channel.buffer(lane);
    buffer.framesOnTheWay--;
    buffer.releaseIfIdle();
  }

  private void flipSender(Channel channel, int lane) {
    boolean pause = paused.add(key(channel, lane));
    if (!pause) {
      paused.remove(key(channel, lane));
    }
    if (!channel.isEntry()) {
      listener.paused(events.now(), channel.id, lane, pause);
    }
  }

  @Override
  public boolean isShut(LaneBuffer buffer) {
    return buffer.pausing && buffer.framesOnTheWay == 0;
  }

  @Override
  public int keepsShut(LaneBuffer buffer) {
    return resumeAt(buffer) + 1;
  }
}
