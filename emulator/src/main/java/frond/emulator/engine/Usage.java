package frond.emulator.engine;

import java.util.ArrayList;
import java.util.List;

/** How much the links and buffers had been used, from the start of a run up to one moment. */
public final class Usage {
  private final long time;
  private final long[] busyTime;
  private final long[] packetsSent;
  private final List<Backlog> backlogs = new ArrayList<>();
  private final double[] heldTime;
  private final int[] peakHeld;

  /** The arrays count by lane; {@code heldTime} lacks the packets that still hold a buffer. */
  Usage(long time, Fabric fabric, Packets packets, double[] heldTime, int[] peakHeld) {
    this.time = time;
    this.heldTime = heldTime.clone();
    this.peakHeld = peakHeld.clone();
    busyTime = new long[fabric.topology.channelCount()];
    packetsSent = new long[busyTime.length];
    for (int id = 0; id < busyTime.length; id++) {
      Channel channel = fabric.channels[id];
      busyTime[id] = channel.busyTime - Math.max(0, channel.busyUntil - time);
      packetsSent[id] = channel.packetsSent;
    }
    for (Channel channel : fabric.channels) {
      int waiting = channel.waiting;
      long age = waiting == 0 ? 0 : time - channel.queuedSince;
      backlogs.add(new Backlog(waiting, age, Math.max(age, channel.longestQueued)));
    }
    for (Packet packet : packets.allocated()) {
      if (packet.buffer != null) {
        this.heldTime[packet.buffer.lane] += (double) (time - packet.arrivedAt);
      }
    }
  }

  /**
   * What waits for a link, or at a source.
   *
   * @param age for how long it has not been empty
   * @param longest the longest time for which it has ever not been empty
   */
  public record Backlog(double packets, long age, long longest) {}

  /** By channel, and after the topology's channels the ways into node pools. */
  public List<Backlog> backlogs() {
    return backlogs;
  }

  public long time() {
    return time;
  }

  public int channelCount() {
    return busyTime.length;
  }

  public int laneCount() {
    return heldTime.length;
  }

  public long busyTime(int channel) {
    return busyTime[channel];
  }

  public long packetsSent(int channel) {
    return packetsSent[channel];
  }

  /** The time that packets have spent in buffers of a lane, added up. */
  public double heldTime(int lane) {
    return heldTime[lane];
  }

  /** The most packets of a lane that one pool has held. */
  public int peakHeld(int lane) {
    return peakHeld[lane];
  }
}
