package frond.openflow.emulated.network;

import frond.openflow.emulated.network.Walk.End;
import frond.openflow.emulated.network.Walk.Hop;
import frond.openflow.table.Egress;
import frond.openflow.table.WireFrame;
import frond.openflow.wire.ReservedPorts;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;

/** Finds out what the rules would do with a packet, without sending it. */
public final class Walker {
  private final Cabling cabling;
  private final Visits visits;
  private final Queue<Hop> ahead = new ArrayDeque<>();

  public Walker(Cabling cabling) {
    this.cabling = cabling;
    visits = new Visits(cabling.jackCount());
  }

  /** Follows all copies of a frame that comes in here, until one reaches the target. */
  public Walk walk(Jack in, WireFrame frame, Host target) {
    visits.startOver();
    ahead.clear();
    Hop first = new Hop(null, in, frame, 0);
    Walk best = null;
    for (Hop hop = first; hop != null; hop = ahead.poll()) {
      End end = step(hop, target);
      if (end == End.DELIVERED) {
        return new Walk(end, hop);
      }
      // A hop that passes the frame on is outdone by the ones after it.
      if (best == null || end.compareTo(best.end()) >= 0) {
        best = new Walk(end, hop);
      }
    }
    return Objects.requireNonNull(best);
  }

  /** What becomes of a frame that leaves here. */
  public End beyond(Jack out, WireFrame frame, Host target) {
    return out.peer != null && cabling.carries(out)
        ? walk(out.peer, frame, target).end()
        : atHost(out, frame, target);
  }

  private End step(Hop hop, Host target) {
    Jack in = hop.in();
    if (!visits.admits(in)) {
      return End.LOOPED;
    }
    End best = End.DROPPED;
    List<Egress> egresses = in.datapath().rehearse(in.port(), hop.frame());
    for (Egress egress : egresses) {
      End end = leave(hop, egress, target);
      best = end.compareTo(best) > 0 ? end : best;
    }
    return best;
  }

  private End leave(Hop hop, Egress egress, Host target) {
    if (egress.port() == ReservedPorts.CONTROLLER) {
      return End.WITH_CONTROLLER;
    }
    Jack out = cabling.jack(hop.in().datapath(), egress.port());
    if (out.peer == null || !cabling.carries(out)) {
      return atHost(out, egress.frame(), target);
    }
    ahead.add(new Hop(hop, out.peer, egress.frame(), egress.bufferClass()));
    return End.DROPPED;
  }

  private End atHost(Jack out, WireFrame frame, Host target) {
    boolean arrives = out.equals(target.jack()) && cabling.carries(out) && target.accepts(frame);
    return arrives ? End.DELIVERED : End.ASTRAY;
  }
}
