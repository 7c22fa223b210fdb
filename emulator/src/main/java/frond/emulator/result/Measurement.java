package frond.emulator.result;

import frond.emulator.hardware.Dimensions;
import java.util.List;

/**
 * What was measured after the warm-up, from one time to another.
 *
 * <p>For a pattern the window closes at the last injection. For flows and collectives it opens at 0
 * and closes at the last delivery. A run of under 100 packets, or one that ends during its warm-up,
 * is measured whole.
 *
 * @param offeredLoad the packets that a sending node was to offer in its own {@link
 *     Dimensions#packetTime(int)}, on average
 * @param acceptedLoad the packets delivered, in the same unit
 * @param bitsPerSecond the throughput of all sources together
 * @param fairness Jain's index of what the sources got of their loads: 1 if all fared alike
 * @param starved the sources that got under a tenth of what the others did
 * @param links one for each channel that can send
 * @param occupancy one for each class
 */
public record Measurement(
    long from,
    long to,
    double offeredLoad,
    double acceptedLoad,
    double bitsPerSecond,
    Latency latency,
    double fairness,
    List<Integer> starved,
    List<LinkUse> links,
    List<Occupancy> occupancy) {
  /** The packets that a channel sent, and the part of the time for which it was sending. */
  public record LinkUse(int channel, long packets, double utilization) {}

  /**
   * How full one class was.
   *
   * @param meanPackets in all pools together
   * @param peakPackets in any one pool, the warm-up included
   */
  public record Occupancy(int bufferClass, double meanPackets, int peakPackets) {}

  /**
   * The times from when a source offered a packet until it was delivered; all 0 without packets.
   * The percentiles are right to three digits, and the rest is exact.
   */
  public record Latency(
      long packets, double mean, long min, long p50, long p90, long p99, long p999, long max) {}
}
