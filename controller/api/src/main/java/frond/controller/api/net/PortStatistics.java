package frond.controller.api.net;

import frond.openflow.net.PortNumber;
import java.time.Duration;

/** A port's counters, over its age. A counter that the switch does not keep is -1. */
public record PortStatistics(
    PortNumber port,
    long packetsReceived,
    long packetsSent,
    long bytesReceived,
    long bytesSent,
    long packetsRxDropped,
    long packetsTxDropped,
    long packetsRxErrors,
    long packetsTxErrors,
    Duration duration) {
  /** What was counted after an earlier reading; all of it, if the port has been made anew since. */
  public PortStatistics since(PortStatistics earlier) {
    if (duration.compareTo(earlier.duration) < 0) {
      return this;
    }
    return new PortStatistics(
        port,
        growth(earlier.packetsReceived, packetsReceived),
        growth(earlier.packetsSent, packetsSent),
        growth(earlier.bytesReceived, bytesReceived),
        growth(earlier.bytesSent, bytesSent),
        growth(earlier.packetsRxDropped, packetsRxDropped),
        growth(earlier.packetsTxDropped, packetsTxDropped),
        growth(earlier.packetsRxErrors, packetsRxErrors),
        growth(earlier.packetsTxErrors, packetsTxErrors),
        duration.minus(earlier.duration));
  }

  /** A counter that has fallen was reset. */
  private static long growth(long from, long to) {
    return to < from ? to : to - from;
  }
}
