package frond.openflow.emulated;

import frond.emulator.Switches;
import frond.emulator.engine.Engine;
import frond.emulator.engine.Packet;
import frond.openflow.emulated.datapath.Datapath;
import frond.openflow.emulated.network.Cabling;
import frond.openflow.emulated.network.Host;
import frond.openflow.emulated.network.Network;
import frond.openflow.emulated.network.PuntedPacket;
import frond.openflow.emulated.network.SwitchPort;
import frond.openflow.emulated.network.Tracer;
import frond.openflow.flow.Field;
import frond.openflow.flow.Frame;
import frond.openflow.table.Egress;
import frond.plan.Forwarder;
import frond.topologies.model.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives each of the engine's packets a frame, and forwards it as the switches' rules say. While a
 * packet waits for ARP or for the controller, emulated time stands still.
 */
final class RuleForwarding implements Switches {
  private static final int ARP_ATTEMPTS = 3;
  private static final Duration FOR_EACH_ATTEMPT = Duration.ofSeconds(1);

  /** IPv4 identifications go from 1 to this; 0 is for probes. */
  private static final int LAST_ID = 0xffff;

  /** A packet's frame, and the port for which it waits, once a switch has chosen one. */
  private record InFlight(Frame frame, @Nullable SwitchPort out) {}

  private final Network network;
  private final Cabling cabling;
  private final Topology topology;
  private final ControlPlane plane;
  private final Tracer tracer;
  private final Set<List<Host>> unanswered = new HashSet<>(); // pairs of source and target
  private Duration waitLeft;
  private final Consumer<Engine> onStart;
  private long bypassed;
  private @Nullable String firstLoss;

  RuleForwarding(Network network, ControlPlane plane, Duration timeout, Consumer<Engine> onStart) {
    this.network = network;
    this.plane = plane;
    waitLeft = timeout;
    this.onStart = onStart;
    cabling = network.cabling();
    topology = cabling.topology();
    tracer = new Tracer(cabling);
  }

  @Override
  public void start(Engine engine) {
    onStart.accept(engine);
  }

  /** What the result's counts do not show. */
  void report(Consumer<String> notes) {
    if (firstLoss != null) {
      notes.accept(firstLoss);
    }
    if (bypassed > 0) {
      notes.accept(
          "packets that the controller or flooding took past the buffers: %,d".formatted(bypassed));
    }
  }

  /** Hosts send without a tag, and so in class 0. */
  @Override
  public void admit(Packet packet) {
    Host source = cabling.host(packet.source());
    Host target = cabling.host(packet.destination());
    synchronized (plane) {
      OptionalLong mac = resolve(source, target);
      if (mac.isPresent()) {
        Frame frame =
            source
                .packet(target, mac.getAsLong(), idOf(packet), packet.bytes())
                .with(Field.UDP_SRC, sourcePortOf(packet));
        packet.setPayload(new InFlight(frame, null));
      } else {
        noteLoss(packet, () -> "is never sent, for want of an ARP reply");
      }
    }
  }

  private OptionalLong resolve(Host source, Host target) {
    if (source.macOf(target).isEmpty() && cabling.connects(source, target)) {
      retry(
          source,
          target,
          ARP_ATTEMPTS,
          () -> network.send(source, source.question(target)),
          () -> source.macOf(target).isPresent());
    }
    return source.macOf(target);
  }

  @Override
  public int portOut(int node, int portIn, Packet packet) {
    plane.check();
    if (!(packet.payload() instanceof InFlight inFlight)) {
      return NO_ROUTE;
    }
    if (topology.isHost(node)) {
      return portIn == Forwarder.SOURCE ? 0 : handOver(node, packet, inFlight.frame());
    }
    SwitchPort in = cabling.portIn(node, portIn);
    synchronized (plane) {
      int port = pass(in, packet, inFlight.frame());
      if (port == NO_ROUTE) {
        Host target = cabling.host(packet.destination());
        noteLoss(packet, () -> tracer.trace(in, inFlight.frame(), target).describe());
      }
      return port;
    }
  }

  private int handOver(int node, Packet packet, Frame frame) {
    return node == packet.destination() && cabling.host(node).accepts(frame) ? DELIVER : NO_ROUTE;
  }

  /** The engine has one packet where a switch may make many, so the other copies go outside it. */
  private int pass(SwitchPort in, Packet packet, Frame frame) {
    Datapath datapath = in.datapath();
    List<Egress> egresses = datapath.receive(in.port(), frame);
    if (egresses.isEmpty()) {
      return NO_ROUTE;
    }
    if (egresses.size() == 1 && !egresses.get(0).isForController()) {
      return leave(datapath, egresses.get(0), packet);
    }
    Host target = cabling.host(packet.destination());
    Optional<Egress> onward = tracer.onward(datapath, egresses, target);
    if (onward.isEmpty()) {
      return punt(datapath, egresses, packet);
    }
    List<Egress> others = new ArrayList<>(egresses);
    others.remove(onward.get());
    network.carry(datapath, others);
    return leave(datapath, onward.get(), packet);
  }

  private int punt(Datapath from, List<Egress> egresses, Packet packet) {
    Host target = cabling.host(packet.destination());
    PuntedPacket punted = new PuntedPacket(from, target, idOf(packet));
    network.watch(punted);
    retry(
        cabling.host(packet.source()),
        target,
        1,
        () -> network.carry(from, egresses),
        () -> !punted.isOpen());
    network.watch(null);
    if (punted.hasArrived()) {
      bypassed++;
      return DELIVER;
    }
    if (punted.isOpen()) {
      noteLoss(
          packet, () -> "goes to the controller at switch " + from.name() + ", and no further");
    }
    return punted.resumed().map(egress -> leave(from, egress, packet)).orElse(NO_ROUTE);
  }

  private int leave(Datapath from, Egress egress, Packet packet) {
    SwitchPort out = cabling.port(from, egress.port());
    out.port().countSent(egress);
    if (out.channel() == SwitchPort.NO_CHANNEL) {
      Host target = cabling.host(packet.destination());
      return out.equals(target.attachment()) && target.accepts(egress.frame()) ? DELIVER : NO_ROUTE;
    }
    packet.setPayload(new InFlight(egress.frame(), out));
    packet.setNext(egress.bufferClass(), egress.bufferClass());
    return topology.portOut(out.channel());
  }

  /** Rules do not say what is a backup, so any long way counts as one unless it is a circle. */
  @Override
  public boolean isDiverted(Packet packet) {
    return !circles(packet);
  }

  @Override
  public boolean loops(Packet packet, int node, int portIn) {
    return circles(packet);
  }

  private boolean circles(Packet packet) {
    if (!(packet.payload() instanceof InFlight inFlight) || inFlight.out() == null) {
      return false;
    }
    Host target = cabling.host(packet.destination());
    synchronized (plane) {
      return tracer.beyond(inFlight.out(), inFlight.frame(), target) == Tracer.End.LOOPED;
    }
  }

  /**
   * Makes an attempt and waits for the controller's answer, up to so many times. It waits no more
   * for a pair that was once left unanswered, nor for any once such waits add up to the time-out.
   */
  private void retry(
      Host source, Host target, int attempts, Runnable attempt, BooleanSupplier answered) {
    List<Host> pair = List.of(source, target);
    for (int made = 0; made < attempts; made++) {
      attempt.run();
      if (answered.getAsBoolean()
          || waitLeft.isNegative()
          || unanswered.contains(pair)
          || plane.await(answered, FOR_EACH_ATTEMPT)) {
        return;
      }
      waitLeft = waitLeft.minus(FOR_EACH_ATTEMPT);
    }
    unanswered.add(pair);
  }

  private void noteLoss(Packet packet, Supplier<String> fate) {
    if (firstLoss == null) {
      firstLoss =
          "the first packet without a route, from %s to %s, %s"
              .formatted(
                  topology.nodeName(packet.source()),
                  topology.nodeName(packet.destination()),
                  fate.get());
    }
  }

  /** One of the dynamic ports, 49,152 and up, so that select groups tell a pair's flows apart. */
  private static int sourcePortOf(Packet packet) {
    return 0xc000 | ((int) packet.flow() & 0x3fff);
  }

  private static int idOf(Packet packet) {
    return 1 + (int) (packet.id() % LAST_ID);
  }
}
