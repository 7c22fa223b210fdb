package frond.emulator.engine;

import org.jspecify.annotations.Nullable;

/**
 * Reads what the next sends will need when they finish, and changes nothing. In a network that is
 * larger than the cache, a hop waits for one miss after another: channel, packet, buffers, table,
 * next channel. Each pass here takes one such step for many hops, so that their misses overlap.
 * Java has no instruction to prefetch with.
 */
final class Prefetcher {
  /** How many events it covers at a time. */
  static final int EVENTS = 64;

  private static final int MOST_CHANNELS_CACHED = 5000;

  private final EventRing sends;
  private final Fabric fabric;
  private final Channel[] channels = new Channel[EVENTS];
  private final Packet[] packets = new Packet[EVENTS];

  @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads
  private long checksum;

  Prefetcher(EventRing sends, Fabric fabric) {
    this.sends = sends;
    this.fabric = fabric;
  }

  static boolean paysOn(Fabric fabric) {
    return fabric.channels.length > MOST_CHANNELS_CACHED;
  }

  void fetch() {
    int count = findHops();
    long sum = readChannels(count) + readPackets(count) + readBuffers(count);
    for (int hop = 0; hop < count; hop++) {
      Packet packet = packets[hop];
      sum += read(packet.buffer) + (packet.cameBy == null ? 0 : packet.cameBy.delay);
    }
    moveToNextChannels(count);
    checksum = sum + readChannels(count) + readBuffers(count);
  }

  private int findHops() {
    int count = 0;
    for (int place = Math.min(EVENTS, sends.size()) - 1; place >= 0; place--) {
      Channel channel = fabric.channels[EventQueue.subject(sends.peek(place))];
      if (channel.sending != null) {
        channels[count] = channel;
        packets[count++] = channel.sending;
      }
    }
    return count;
  }

  private void moveToNextChannels(int count) {
    for (int hop = 0; hop < count; hop++) {
      int node = channels[hop].head;
      int port = packets[hop].forwarding.likelyPort(node, channels[hop].portIn, packets[hop]);
      if (port >= 0) {
        channels[hop] = fabric.out(node, port);
      }
    }
  }

  /** An object may lie across cache lines, so these read a field from each part. */
  private long readChannels(int count) {
    long sum = 0;
    for (int hop = 0; hop < count; hop++) {
      Channel channel = channels[hop];
      sum += channel.id + channel.packetsSent + (channel.firstQueue == null ? 0 : 1);
    }
    return sum;
  }

  private long readPackets(int count) {
    long sum = 0;
    for (int hop = 0; hop < count; hop++) {
      Packet packet = packets[hop];
      sum += packet.source + packet.lane + (packet.next == null ? 0 : 1);
    }
    return sum;
  }

  private long readBuffers(int count) {
    long sum = 0;
    for (int hop = 0; hop < count; hop++) {
      sum += read(channels[hop].keptBuffer(packets[hop].lane));
    }
    return sum;
  }

  private static long read(@Nullable LaneBuffer buffer) {
    return buffer == null ? 0 : buffer.lane + buffer.claimed;
  }
}
