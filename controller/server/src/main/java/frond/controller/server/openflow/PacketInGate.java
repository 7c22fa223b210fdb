package frond.controller.server.openflow;

import frond.controller.api.Log;
import frond.controller.api.RateLimit;
import frond.controller.api.packet.InboundPacket;
import frond.openflow.flow.Frame;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Limits the packets that one switch sends to the controller. A port is limited first, so a noisy
 * host cannot use up its switch's share, and the controller's probes have a share of their own at
 * each port.
 */
final class PacketInGate {
  private static final int PER_SECOND_AT_PORT = 250;
  private static final int PER_SECOND_AT_SWITCH = 2000;
  private static final int BURST_SECONDS = 4;
  private static final Duration BETWEEN_WARNINGS = Duration.ofSeconds(10);

  private record Lane(PortNumber port, boolean probes) {}

  private final Log log;
  private final Map<Lane, RateLimit> lanes = new HashMap<>();
  private final RateLimit wholeSwitch = limit(PER_SECOND_AT_SWITCH);
  private final RateLimit unusable = limit(PER_SECOND_AT_PORT);
  private long nextWarning = System.nanoTime();

  PacketInGate(Log log) {
    this.log = log;
  }

  private static RateLimit limit(int perSecond) {
    return new RateLimit(perSecond, BURST_SECONDS * perSecond);
  }

  /** The packet's port must be one that the switch has. */
  boolean admits(InboundPacket packet) {
    Frame frame = packet.frame();
    boolean probe = frame.type() == Frame.LLDP || frame.source().equals(MacAddress.CONTROLLER);
    Lane lane = new Lane(packet.receivedFrom().port(), probe);
    if (lanes.computeIfAbsent(lane, absent -> limit(PER_SECOND_AT_PORT)).admits()
        && (lane.probes() || wholeSwitch.admits())) {
      return true;
    }
    warnOf(packet.receivedFrom());
    return false;
  }

  /** A packet that is cut short, or from a port that the switch does not have. */
  void countUnusable(String peer) {
    if (!unusable.admits()) {
      warnOf(peer);
    }
  }

  private void warnOf(Object source) {
    if (System.nanoTime() - nextWarning >= 0) {
      nextWarning = System.nanoTime() + BETWEEN_WARNINGS.toNanos();
      log.warn(source + " floods the controller with packets; dropping the excess");
    }
  }

  void forget(PortNumber port) {
    lanes.keySet().removeIf(lane -> lane.port().equals(port));
  }
}
