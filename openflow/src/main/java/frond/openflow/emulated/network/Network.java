package frond.openflow.emulated.network;

import frond.emulator.hardware.Hardware;
import frond.openflow.emulated.datapath.Datapath;
import frond.openflow.emulated.datapath.Port;
import frond.openflow.emulated.datapath.Surroundings;
import frond.openflow.fabric.Fabric;
import frond.openflow.table.Egress;
import frond.openflow.table.WireFrame;
import frond.openflow.wire.ReservedPorts;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Carries the frames that are not the run's traffic, such as ARP and LLDP. They follow the rules
 * like any other, but take no time and no buffer. For one thread at a time.
 */
public final class Network implements Surroundings {
  private record Arrival(Jack at, WireFrame frame) {}

  private final Cabling cabling;
  private final Visits visits;
  private final Queue<Arrival> arrivals = new ArrayDeque<>();
  private @Nullable Errand errand;
  private long changedAt = System.nanoTime();
  private boolean deliveredAny;
  private long refusals;
  private String firstRefusal = "";

  public Network(Fabric fabric, Hardware hardware) {
    cabling = new Cabling(fabric, hardware, this);
    visits = new Visits(cabling.jackCount());
  }

  public Cabling cabling() {
    return cabling;
  }

  /** A frame from a host goes as far as it can without the controller. */
  public void send(Host from, WireFrame frame) {
    enter(from, frame);
    settle();
  }

  /** The same for frames that leave a switch. */
  public void carry(Datapath from, List<Egress> egresses) {
    egresses.forEach(egress -> leave(from, egress));
    settle();
  }

  /** Reports to this errand from now on, or to none. */
  public void watch(@Nullable Errand newErrand) {
    errand = newErrand;
  }

  private void settle() {
    visits.startOver();
    for (Arrival next = arrivals.poll(); next != null; next = arrivals.poll()) {
      Datapath datapath = next.at().datapath();
      if (visits.admits(next.at())) {
        datapath.receive(next.at().port(), next.frame()).forEach(egress -> leave(datapath, egress));
      }
    }
  }

  private void enter(Host from, WireFrame frame) {
    if (from.jack().port().isLinkUp()) {
      arrivals.add(new Arrival(from.jack(), frame));
    }
  }

  private void leave(Datapath from, Egress egress) {
    if (egress.port() == ReservedPorts.CONTROLLER) {
      from.sendToController(egress);
      if (errand != null) {
        errand.sentToController();
      }
      return;
    }
    Jack out = cabling.jack(from, egress.port());
    out.port().countSent(egress);
    if (out.peer != null && cabling.carries(out)) {
      arrivals.add(new Arrival(out.peer, egress.frame()));
    } else if (out.host != null && cabling.carries(out)) {
      reach(out.host, egress.frame());
    }
  }

  private void reach(Host host, WireFrame frame) {
    host.answer(frame).ifPresent(answer -> enter(host, answer));
    if (host.accepts(frame)) {
      deliveredAny = true;
      if (errand != null) {
        errand.accepted(host, frame);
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
    if (errand == null || !errand.claims(from, egresses)) {
      carry(from, egresses);
    }
  }

  @Override
  public void rulesChanged() {
    changedAt = System.nanoTime();
  }

  @Override
  public void portConfigured(Datapath datapath, Port port) {
    cabling.review(cabling.jack(datapath, port.number()));
    changedAt = System.nanoTime();
  }

  @Override
  public void refused(Datapath datapath, String what) {
    if (refusals++ == 0) {
      firstRefusal = what + " at switch " + datapath.name();
    }
  }
}
