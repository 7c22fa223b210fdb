package frond.controller.core;

import frond.controller.api.Futures;
import frond.controller.api.Services;
import frond.controller.api.packet.InboundPacket;
import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.MacAddress;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Tells a host that has moved from one whose frames come back round a loop: by a link that is not
 * discovered yet, or by a plain bridge with two legs in the network. Taken for a move, those frames
 * would circle for ever.
 *
 * <p>So they wait while a broadcast goes out of the port where they came in. If that is heard
 * anywhere, they are dropped and the port is blocked, until a later broadcast is not heard.
 */
final class LoopFinder {
  /** Beyond twice the time that the switch took to answer, which shows how busy things are. */
  private static final Duration WAIT = Duration.ofMillis(100);

  private static final Duration BETWEEN_TRIES = Duration.ofSeconds(5);
  private static final int MOST_HELD_AT_PORT = 256;

  /** The broadcast has only this number, which no host at another port can guess. */
  private static final class Trial {
    final ConnectPoint port;
    final long number;
    final List<InboundPacket> held = new ArrayList<>();
    boolean open = true;
    boolean heard;

    Trial(ConnectPoint port, long number) {
      this.port = port;
      this.number = number;
    }
  }

  private final Services services;

  private final HostStore hosts;
  private final TopologyView topology;
  private final Consumer<InboundPacket> moved;
  private final SecureRandom random = new SecureRandom();
  private final Map<ConnectPoint, Trial> latest = new HashMap<>();
  private final Map<Long, Trial> byNumber = new HashMap<>();
  private final Set<ConnectPoint> reported = new HashSet<>();

  /** {@code moved} gets back the packets that did not come round a loop. */
  LoopFinder(
      Services services, HostStore hosts, TopologyView topology, Consumer<InboundPacket> moved) {

    this.services = services;

    this.hosts = hosts;
    this.topology = topology;
    this.moved = moved;
  }

  /** Whether it keeps this packet, for now or for good. */
  boolean takes(InboundPacket packet) {
    Frame frame = packet.frame();
    ConnectPoint at = packet.receivedFrom();
    if (frame.source().equals(MacAddress.CONTROLLER) && frame.destination().isMulticast()) {
      if (frame.length() >= Frame.LEAST_BYTES + Long.BYTES) {
        Optional.ofNullable(byNumber.get(frame.payload().getLong()))
            .ifPresent(trial -> heard(trial, at));
      }
      return true;
    }
    boolean elsewhere =
        hosts.getHost(frame.source()).filter(host -> !host.location().equals(at)).isPresent();
    if (elsewhere && packet.isAsSent() && topology.isEdge(at)) {
      Trial running = latest.get(at);
      Trial trial = running != null && running.open ? running : start(at);
      if (trial.held.size() < MOST_HELD_AT_PORT) {
        trial.held.add(packet);
      }
      return true;
    }
    return topology.isBlocked(at) && packet.isAsSent();
  }

  private Trial start(ConnectPoint port) {
    Trial trial = new Trial(port, random.nextLong());
    latest.put(port, trial);
    byNumber.put(trial.number, trial);
    byte[] payload = ByteBuffer.allocate(Long.BYTES).putLong(trial.number).array();
    Frame broadcast =
        Frame.of(MacAddress.BROADCAST, MacAddress.CONTROLLER, Frame.EXPERIMENTAL, payload);
    services.packets().emit(port.device(), List.of(port.port()), broadcast);
    long sentAt = System.nanoTime();
    Futures.whenDone(
        services.devices().roundTrip(port.device()),
        services.thread(),
        answered -> closeAfter(WAIT.plusNanos(2 * (System.nanoTime() - sentAt)), trial),
        gone -> closeAfter(Duration.ZERO, trial));
    return trial;
  }

  /** It counts even when it is late, and then takes back the moves that were let through. */
  private void heard(Trial trial, ConnectPoint at) {
    if (!trial.open && !trial.heard) {
      hosts.removeAt(trial.port);
    }
    trial.heard = true;
    // One end of a loop is enough. A port that only reflects is no loop.
    if (!at.equals(trial.port) && !topology.isBlocked(at) && !isLink(trial.port)) {
      topology.setBlocked(trial.port, true);
    }
  }

  private void closeAfter(Duration wait, Trial trial) {
    services
        .thread()
        .after(
            wait,
            () -> {
              trial.open = false;
              if (!trial.heard) {
                trial.held.forEach(moved);
              }
              trial.held.clear();
              services.thread().after(BETWEEN_TRIES.plus(wait), () -> forget(trial));
            });
  }

  private void forget(Trial trial) {
    ConnectPoint port = trial.port;
    byNumber.remove(trial.number);
    if (!latest.remove(port, trial)) {
      return;
    }
    if (trial.heard && topology.isBlocked(port) && !isLink(port)) {
      if (reported.add(port)) {
        services.log().warn("blocking " + port + ", as what it sends comes back at another port");
      }
      start(port);
    } else {
      reported.remove(port);
      topology.setBlocked(port, false);
    }
  }

  private boolean isLink(ConnectPoint port) {
    return services.links().getEgressLink(port).isPresent();
  }
}
