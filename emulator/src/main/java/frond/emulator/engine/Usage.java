package frond.emulator.engine;

/** How much the links and buffers had been used, from the start of a run up to one moment. */
public final class Usage {
  private final long time;
  private final long[] busyTime;
  private final long[] packetsSent;
  private final double[] heldTime;
  private final int[] peakHeld;

  /** The arrays count by class; {@code heldTime} lacks the packets that still hold a buffer. */
  Usage(long time, Fabric fabric, Ledger ledger, double[] heldTime, int[] peakHeld) {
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
    for (Packet packet : ledger.everMade()) {
      if (packet.bank != null) {
        this.heldTime[packet.bank.level] += (double) (time - packet.arrivedAt);
      }
    }
  }

  public long time() {
    return time;
  }

  public int channelCount() {
    return busyTime.length;
  }

  public int classCount() {
    return heldTime.length;
  }

  public long busyTime(int channel) {
    return busyTime[channel];
  }

  public long packetsSent(int channel) {
    return packetsSent[channel];
  }

  /** The time that packets have spent in buffers of a class, added up. */
  public double heldTime(int bufferClass) {
    return heldTime[bufferClass];
  }

  /** The most packets of a class that one pool has held. */
  public int peakHeld(int bufferClass) {
    return peakHeld[bufferClass];
  }
}
