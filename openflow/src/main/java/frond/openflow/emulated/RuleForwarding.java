package frond.openflow.emulated;

import frond.emulator.Switches;
import frond.emulator.engine.Engine;
import frond.emulator.engine.Packet;
import frond.openflow.emulated.datapath.Datapath;
import frond.openflow.emulated.network.Cabling;
import frond.openflow.emulated.network.Errand;
import frond.openflow.emulated.network.Host;
import frond.openflow.emulated.network.Jack;
import frond.openflow.emulated.network.Network;
import frond.openflow.emulated.network.Walk;
import frond.openflow.emulated.network.Walker;
import frond.openflow.table.Egress;
import frond.openflow.table.WireFrame;
import frond.openflow.wire.ReservedPorts;
import frond.plan.Forwarder;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives each of the engine's packets a frame, and forwards it as the switches' rules say. While a
 * packet waits for ARP or for the controller, emulated time stands still.
 */
final class RuleForwarding implements Switches {
  private static final int ARP_ATTEMPTS = 3;

  /** IPv4 identifications go from 1 to this; 0 is for probes. */
  private static final int LAST_ID = 0xffff;

  /** A packet's frame, and the port for which it waits, once a switch has chosen one. */
  private record Cargo(WireFrame frame, @Nullable Jack out) {}

  private final Network network;
  private final Cabling cabling;
  private final Topology topology;
  private final ControlPlane plane;
  private final Walker walker;
  private final Patience patience;
  private final Consumer<Engine> onStart;
  private long bypassed;
  private @Nullable String firstLoss;

  RuleForwarding(Network network, ControlPlane plane, Patience patience, Consumer<Engine> onStart) {
    this.network = network;
    this.plane = plane;
    this.patience = patience;
    this.onStart = onStart;
    cabling = network.cabling();
    topology = cabling.topology();
    walker = new Walker(cabling);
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
  public int firstClass(Packet packet) {
    Host source = cabling.host(packet.source());
    Host target = cabling.host(packet.destination());
    synchronized (plane) {
      OptionalLong mac = resolve(source, target);
      if (mac.isPresent()) {
        WireFrame frame = source.packet(target, mac.getAsLong(), idOf(packet), packet.bytes());
        packet.setPayload(new Cargo(frame, null));
      } else {
        noteLoss(packet, () -> "is never sent, for want of an ARP reply");
      }
    }
    return 0;
  }

  private OptionalLong resolve(Host source, Host target) {
    if (source.macOf(target).isEmpty() && cabling.connects(source, target)) {
      patience.persist(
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
    if (!(packet.payload() instanceof Cargo cargo)) {
      return NO_ROUTE;
    }
    if (topology.isHost(node)) {
      return portIn == Forwarder.SOURCE ? 0 : handOver(node, packet, cargo.frame());
    }
    Jack in =
        portIn == Forwarder.SOURCE
            ? cabling.host(node).jack()
            : cabling.jackOf(topology.channel(node, portIn));
    synchronized (plane) {
      int port = pass(in, packet, cargo.frame());
      if (port == NO_ROUTE) {
        Host target = cabling.host(packet.destination());
        noteLoss(packet, () -> walker.walk(in, cargo.frame(), target).describe());
      }
      return port;
    }
  }

  private int handOver(int node, Packet packet, WireFrame frame) {
    return node == packet.destination() && cabling.host(node).accepts(frame) ? DELIVER : NO_ROUTE;
  }

  /** The engine has one packet where a switch may make many, so the other copies go outside it. */
  private int pass(Jack in, Packet packet, WireFrame frame) {
    Datapath datapath = in.datapath();
    List<Egress> egresses = datapath.receive(in.port(), frame);
    if (egresses.isEmpty()) {
      return NO_ROUTE;
    }
    if (egresses.size() == 1 && egresses.get(0).port() != ReservedPorts.CONTROLLER) {
      return leave(datapath, egresses.get(0), packet);
    }
    Host target = cabling.host(packet.destination());
    Optional<Egress> onward =
        egresses.stream().filter(egress -> leadsTo(target, datapath, egress)).findFirst();
    if (onward.isEmpty()) {
      return runErrand(datapath, egresses, packet);
    }
    List<Egress> others = new ArrayList<>(egresses);
    others.remove(onward.get());
    network.carry(datapath, others);
    return leave(datapath, onward.get(), packet);
  }

  private boolean leadsTo(Host target, Datapath from, Egress egress) {
    return egress.port() != ReservedPorts.CONTROLLER
        && walker.beyond(cabling.jack(from, egress.port()), egress.frame(), target)
            == Walk.End.DELIVERED;
  }

  private int runErrand(Datapath from, List<Egress> egresses, Packet packet) {
    Host target = cabling.host(packet.destination());
    Errand errand = new Errand(from, target, idOf(packet));
    network.watch(errand);
    patience.persist(
        cabling.host(packet.source()),
        target,
        1,
        () -> network.carry(from, egresses),
        () -> !errand.isOpen());
    network.watch(null);
    if (errand.hasArrived()) {
      bypassed++;
      return DELIVER;
    }
    if (errand.isOpen()) {
      noteLoss(
          packet, () -> "goes to the controller at switch " + from.name() + ", and no further");
    }
    return errand.resumed().map(egress -> leave(from, egress, packet)).orElse(NO_ROUTE);
  }

  private int leave(Datapath from, Egress egress, Packet packet) {
    Jack out = cabling.jack(from, egress.port());
    out.port().countSent(egress);
    if (out.channel() == Jack.NO_CHANNEL) {
      Host target = cabling.host(packet.destination());
      return out.equals(target.jack()) && target.accepts(egress.frame()) ? DELIVER : NO_ROUTE;
    }
    packet.setPayload(new Cargo(egress.frame(), out));
    packet.setNextClass(egress.bufferClass());
    return topology.portOut(out.channel());
  }

  @Override
  public boolean loops(Packet packet) {
    if (!(packet.payload() instanceof Cargo cargo) || cargo.out() == null) {
      return false;
    }
    Host target = cabling.host(packet.destination());
    synchronized (plane) {
      return walker.beyond(cargo.out(), cargo.frame(), target) == Walk.End.LOOPED;
    }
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

  private static int idOf(Packet packet) {
    return 1 + (int) (packet.id() % LAST_ID);
  }
}
