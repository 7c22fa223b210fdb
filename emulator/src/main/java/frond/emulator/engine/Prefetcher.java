package frond.emulator.engine;

import java.util.Objects;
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
  private final int[] ports = new int[EVENTS];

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
    int count = Math.min(EVENTS, sends.size());
    for (int hop = 0; hop < count; hop++) {
      channels[hop] = fabric.channels[EventQueue.subject(sends.peek(hop))];
    }
    long sum = readChannels(count) + readPackets(count) + readNextBuffers(count);
    for (int hop = 0; hop < count; hop++) {
      Packet packet = packets[hop];
      sum += read(packet.buffer) + (packet.cameBy == null ? 0 : packet.cameBy.delay);
    }
    for (int hop = 0; hop < count; hop++) {
      ports[hop] = packets[hop].forwarding.likelyPort(channels[hop].head, packets[hop]);
    }
    for (int hop = 0; hop < count; hop++) {
      channels[hop] = ports[hop] < 0 ? channels[hop] : fabric.after(channels[hop], ports[hop]);
    }
    checksum = sum + readChannels(count) + readNextBuffers(count);
  }

  /**
   * An object may lie across cache lines, so these read a field from each part. They test only
   * references that are nearly always alike, since a wrong guess would hold up the reads behind it.
   */
  private long readChannels(int count) {
    long sum = 0;
    for (int hop = 0; hop < count; hop++) {
      Channel channel = channels[hop];
      sum += channel.id + channel.head + (channel.refused == null ? 0 : 1);
    }
    return sum;
  }

  private long readPackets(int count) {
    long sum = 0;
    for (int hop = 0; hop < count; hop++) {
      Packet packet = Objects.requireNonNull(channels[hop].sending);
      packets[hop] = packet;
      sum += packet.source + packet.destination + (packet.occupancy == null ? 0 : 1);
    }
    return sum;
  }

  private long readNextBuffers(int count) {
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
