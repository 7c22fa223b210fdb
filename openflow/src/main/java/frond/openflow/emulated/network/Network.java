package frond.openflow.emulated.network;

import frond.emulator.hardware.Hardware;
import frond.openflow.emulated.datapath.Datapath;
import frond.openflow.emulated.datapath.Port;
import frond.openflow.emulated.network.SwitchPort.Arrival;
import frond.openflow.fabric.Fabric;
import frond.openflow.flow.Frame;
import frond.openflow.table.Egress;
import frond.openflow.table.LoopGuard;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Carries the frames that are not the run's traffic, such as ARP and LLDP. They follow the rules
 * like any other, but take no time and no buffer. For one thread at a time.
 */
public final class Network implements Datapath.Listener {

  private final Cabling cabling;
  private final LoopGuard guard;
  private final Queue<Arrival> arrivals = new ArrayDeque<>();
  private @Nullable PuntedPacket punted;
  private long changedAt = System.nanoTime();
  private boolean deliveredAny;
  private long refusals;
  private String firstRefusal = "";

  public Network(Fabric fabric, Hardware hardware) {
    cabling = new Cabling(fabric, hardware, this);
    guard = new LoopGuard(cabling.portCount());
  }

  public Cabling cabling() {
    return cabling;
  }

  /** A frame from a host goes as far as it can without the controller. */
  public void send(Host from, Frame frame) {
    enter(from, frame);
    settle();
  }

  /** The same for frames that leave a switch. */
  public void carry(Datapath from, List<Egress> egresses) {
    egresses.forEach(egress -> leave(from, egress));
    settle();
  }

  /** Reports to this packet from now on, or to none. */
  public void watch(@Nullable PuntedPacket packet) {
    punted = packet;
  }

  private void settle() {
    guard.startOver();
    for (Arrival next = arrivals.poll(); next != null; next = arrivals.poll()) {
      Datapath datapath = next.at().datapath();
      if (guard.admits(next.at().id)) {
        datapath.receive(next.at().port(), next.frame()).forEach(egress -> leave(datapath, egress));
      }
    }
  }

  private void enter(Host from, Frame frame) {
    if (from.attachment().port().isLinkUp()) {
      arrivals.add(new Arrival(from.attachment(), frame));
    }
  }

  private void leave(Datapath from, Egress egress) {
    if (egress.isForController()) {
      from.sendToController(egress);
      if (punted != null) {
        punted.sentToController();
      }
      return;
    }
    SwitchPort out = cabling.port(from, egress.port());
    out.port().countSent(egress);
    if (out.peer != null && cabling.carries(out)) {
      arrivals.add(new Arrival(out.peer, egress.frame()));
    } else if (out.host != null && cabling.carries(out)) {
      reach(out.host, egress.frame());
    }
  }

  private void reach(Host host, Frame frame) {
    host.answer(frame).ifPresent(answer -> enter(host, answer));
    if (host.accepts(frame)) {
      deliveredAny = true;
      if (punted != null) {
        punted.accepted(host, frame);
      }
    }
  }

  /** Whether any host has received an IP packet that was carried here. */
  public boolean hasDeliveredAny() {
    return deliveredAny;
  }

  /** The {@link System#nanoTime} at which the controller last changed a rule or a port. */
  public long changedAt() {
    return changedAt;
  }

  public long ruleCount() {
    return cabling.switches().stream().mapToLong(Datapath::ruleCount).sum();
  }

  /** What the switches have refused so far, for a person. */
  public Optional<String> refusals() {
    return refusals == 0
        ? Optional.empty()
        : Optional.of("requests refused: %,d, first %s".formatted(refusals, firstRefusal));
  }

  @Override
  public void emit(Datapath from, List<Egress> egresses) {
    if (punted == null || !punted.claims(from, egresses)) {
      carry(from, egresses);
    }
  }

  @Override
  public void rulesChanged() {
    changedAt = System.nanoTime();
  }

  @Override
  public void portConfigured(Datapath datapath, Port port) {
    cabling.review(cabling.port(datapath, port.number()));
    changedAt = System.nanoTime();
  }

  @Override
  public void refused(Datapath datapath, String what) {
    if (refusals++ == 0) {
      firstRefusal = what + " at switch " + datapath.name();
    }
  }
}
