package frond.controller.server.openflow;

import frond.controller.api.DeviceService;
import frond.controller.api.Futures;
import frond.controller.api.RateLimit;
import frond.controller.api.Services;
import frond.controller.api.flow.ApplicationId;
import frond.controller.api.net.Device;
import frond.controller.api.packet.InboundPacket;
import frond.controller.core.Core;
import frond.controller.server.openflow.ProbeCodec.Probe;
import frond.openflow.flow.Field;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.PortNumber;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds links, in a way that hosts cannot fake.
 *
 * <p>Probes are signed, so a host cannot make one up. A probe that arrives only draws a challenge,
 * sent back the other way and meant for the first port alone, so replaying one proves nothing. And
 * a port where a host has spoken is not challenged, so hosts cannot relay both.
 */
final class LinkDiscovery {
  private static final Duration ROUND = Duration.ofSeconds(2);
  private static final int ROUNDS_TO_EXPIRE = 4;

  /** A switch may still be dropping, by its cache, what its new rule sends to the controller. */
  private static final List<Duration> FIRST_PROBES =
      List.of(Duration.ZERO, Duration.ofMillis(100), Duration.ofMillis(500));

  static final FlowRule PROBES_TO_CONTROLLER =
      new FlowRule(
          0,
          FlowRule.MAX_PRIORITY,
          Selector.ALL.with(Field.ETH_TYPE, Frame.LLDP),
          Treatment.output(PortNumber.CONTROLLER));

  private final Core core;
  private final Services services;
  private final ApplicationId application;

  private final Set<DeviceId> behind = new HashSet<>();
  private final ProbeCodec codec = new ProbeCodec();
  private final RateLimit warnings = new RateLimit(1, 5);
  private Map<DeviceLink, Integer> roundsUnheard = new HashMap<>();

  LinkDiscovery(Core core) {

    this.core = core;
    services = core.services();
    application = services.flows().registerApplication("frond.discovery");
    services.devices().addListener(this::deviceChanged);
    services.thread().every(ROUND, this::round);
  }

  private void deviceChanged(DeviceService.Event event) {
    DeviceId device = event.device();
    if (event.type() == DeviceService.Change.DEVICE_REMOVED) {
      services.flows().releaseFlowRules(application, device);
    } else if (event.type() == DeviceService.Change.DEVICE_ADDED) {
      Futures.whenDone(
          services.flows().setFlowRules(application, device, List.of(PROBES_TO_CONTROLLER)),
          services.thread(),
          done -> repeatAtFirst(() -> exploreFrom(device, true)),
          reason -> services.log().warn("cannot look for links at " + device + ": " + reason));
    }
  }

  void portCameUp(ConnectPoint point) {
    repeatAtFirst(() -> send(new Probe(point, Optional.empty(), false)));
  }

  private void repeatAtFirst(Runnable probing) {
    FIRST_PROBES.forEach(delay -> services.thread().after(delay, probing));
  }

  private void exploreFrom(DeviceId device, boolean onConnect) {
    services.devices().getPorts(device).stream()
        .map(port -> new ConnectPoint(device, port.number()))
        .filter(point -> services.links().getEgressLink(point).isEmpty())
        .forEach(point -> send(new Probe(point, Optional.empty(), onConnect)));
  }

  /** A switch that is behind with its last round skips this one, so that no backlog can build. */
  private void round() {
    List<DeviceId> ready =
        services.devices().getDevices().stream().map(Device::id).filter(behind::add).toList();
    Set<DeviceId> probing = new HashSet<>(ready);
    Map<DeviceLink, Integer> before = roundsUnheard;
    roundsUnheard = new HashMap<>();
    for (DeviceLink link : services.links().getLinks()) {
      int rounds = before.getOrDefault(link, 0);
      if (!probing.contains(link.src().device())) {
        roundsUnheard.put(link, rounds);
      } else if (rounds < ROUNDS_TO_EXPIRE) {
        roundsUnheard.put(link, rounds + 1);
        send(new Probe(link.src(), Optional.empty(), false));
      } else {
        core.linkVanished(link.src());
      }
    }
    for (DeviceId device : ready) {
      exploreFrom(device, false);
      Futures.whenDone(
          services.devices().roundTrip(device),
          services.thread(),
          done -> behind.remove(device),
          gone -> behind.remove(device));
    }
  }

  void received(InboundPacket packet) {
    Optional<Probe> probe = codec.decode(packet.frame());
    if (probe.isPresent()) {
      heard(probe.get(), packet.receivedFrom());
    } else {
      ignore(packet.receivedFrom(), "it is not a recent probe of this controller's");
    }
  }

  private void heard(Probe probe, ConnectPoint at) {
    DeviceLink link = new DeviceLink(probe.source(), at);
    if (services.links().getEgressLink(probe.source()).equals(Optional.of(link))) {
      roundsUnheard.remove(link);
    } else if (at.equals(probe.source()) || !probe.meantFor().orElse(at).equals(at)) {
      ignore(at, "it was replayed");
    } else if (!probe.onConnect() && (hasHost(at) || hasHost(probe.source()))) {
      // Before a switch connects, hosts' frames may cross its links and make them look like hosts.
      ignore(at, "a host passed it on");
    } else if (probe.meantFor().isEmpty()) {
      send(new Probe(at, Optional.of(probe.source()), probe.onConnect()));
    } else {
      roundsUnheard.remove(link);
      roundsUnheard.remove(link.reversed());
      core.linkDetected(link);
    }
  }

  private boolean hasHost(ConnectPoint point) {
    return services.hosts().getConnectedHosts(point.device()).stream()
        .anyMatch(host -> host.location().equals(point));
  }

  private void ignore(ConnectPoint at, String why) {
    if (warnings.admits()) {
      services.log().warn("ignored LLDP at " + at + ": " + why);
    }
  }

  private void send(Probe probe) {
    ConnectPoint from = probe.source();
    if (from.port().isPhysical() && services.devices().isEnabled(from)) {
      services.packets().emit(from.device(), List.of(from.port()), codec.encode(probe));
    }
  }
}
