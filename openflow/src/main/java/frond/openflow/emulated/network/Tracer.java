package frond.openflow.emulated.network;

import frond.openflow.emulated.datapath.Datapath;
import frond.openflow.emulated.network.SwitchPort.Arrival;
import frond.openflow.flow.Frame;
import frond.openflow.table.Egress;
import frond.openflow.table.LoopGuard;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;

/** Finds out what the rules would do with a packet, without sending it. */
public final class Tracer {
  /** The fates of a packet's copies. Where they differ, the later one here counts. */
  public enum End {
    DROPPED,
    /** It left by a port whose link is down, or for a host that does not accept it. */
    ASTRAY,
    LOOPED,
    WITH_CONTROLLER,
    DELIVERED
  }

  /** How far the rules would take a packet, and how it came into its last switch. */
  public record Trace(End end, Arrival last) {
    /** What happens at the end, for a person. It holds only while the rules stay the same. */
    public String describe() {
      String where = " switch " + last.at().datapath().name();
      String rule = " (" + last.at().datapath().explain(last.at().port(), last.frame()) + ")";
      return switch (end) {
        case DROPPED -> "is dropped at" + where + rule;
        case ASTRAY -> "leaves" + where + " for a dead link or a host that does not take it" + rule;
        case LOOPED -> "goes round in a circle through" + where;
        case WITH_CONTROLLER -> "goes to the controller at" + where + rule;
        case DELIVERED -> "is delivered by" + where;
      };
    }
  }

  private final Cabling cabling;
  private final LoopGuard guard;
  private final Queue<Arrival> ahead = new ArrayDeque<>();

  public Tracer(Cabling cabling) {
    this.cabling = cabling;
    guard = new LoopGuard(cabling.portCount());
  }

  /** Follows all copies of a frame that comes in here, until one reaches the target. */
  public Trace trace(SwitchPort in, Frame frame, Host target) {
    guard.startOver();
    ahead.clear();
    Arrival first = new Arrival(in, frame);
    Trace best = null;
    for (Arrival hop = first; hop != null; hop = ahead.poll()) {
      End end = step(hop, target);
      if (end == End.DELIVERED) {
        return new Trace(end, hop);
      }
      // A hop that passes the frame on is outdone by the ones after it.
      if (best == null || end.compareTo(best.end()) >= 0) {
        best = new Trace(end, hop);
      }
    }
    return Objects.requireNonNull(best);
  }

  /** What becomes of a frame that leaves here. */
  public End beyond(SwitchPort out, Frame frame, Host target) {
    return out.peer != null && cabling.carries(out)
        ? trace(out.peer, frame, target).end()
        : atHost(out, frame, target);
  }

  /** The first of a packet's copies that gets to the target, if any does. */
  public Optional<Egress> onward(Datapath from, List<Egress> copies, Host target) {
    return copies.stream()
        .filter(
            copy ->
                !copy.isForController()
                    && beyond(cabling.port(from, copy.port()), copy.frame(), target)
                        == End.DELIVERED)
        .findFirst();
  }

  private End step(Arrival hop, Host target) {
    SwitchPort in = hop.at();
    if (!guard.admits(in.id)) {
      return End.LOOPED;
    }
    End best = End.DROPPED;
    List<Egress> egresses = in.datapath().dryRun(in.port(), hop.frame());
    for (Egress egress : egresses) {
      End end = leave(hop, egress, target);
      best = end.compareTo(best) > 0 ? end : best;
    }
    return best;
  }

  private End leave(Arrival hop, Egress egress, Host target) {
    if (egress.isForController()) {
      return End.WITH_CONTROLLER;
    }
    SwitchPort out = cabling.port(hop.at().datapath(), egress.port());
    if (out.peer == null || !cabling.carries(out)) {
      return atHost(out, egress.frame(), target);
    }
    ahead.add(new Arrival(out.peer, egress.frame()));
    return End.DROPPED;
  }

  private End atHost(SwitchPort out, Frame frame, Host target) {
    boolean arrives =
        out.equals(target.attachment()) && cabling.carries(out) && target.accepts(frame);
    return arrives ? End.DELIVERED : End.ASTRAY;
  }
}
