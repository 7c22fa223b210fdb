package frond.protocols.paths;

import static frond.protocols.paths.Lengths.INFINITE;
import static frond.protocols.paths.Lengths.NO_PORT;
import static frond.protocols.paths.Lengths.UNBOUNDED;

import frond.protocols.runtime.Outbox;
import java.util.function.LongPredicate;

/**
 * Chandy–Misra where weights may be negative. The nodes of a negative cycle become each other's
 * predecessors and so drop out of the initiator's count, which reaches 0 while they still spin. In
 * a second phase the initiator therefore spreads "over". A node that is still busy then, or
 * improves later, lies behind a negative cycle, and tells all that lie behind it.
 */
final class ChandyMisraWithCycles extends ChandyMisra {
  private final LongPredicate mustLoop;
  private boolean over;

  /**
   * Makes a node.
   *
   * @param mustLoop accepts a length with as many hops as there are nodes. If that is still an
   *     improvement it proves a negative cycle too, so no schedule lets one spin for ever.
   */
  ChandyMisraWithCycles(long[] weights, boolean initiator, LongPredicate mustLoop) {
    super(weights, initiator);
    this.mustLoop = mustLoop;
  }

  @Override
  public void receive(int port, Message message, Outbox<Message> out) {
    if (!(message instanceof Over news)) {
      super.receive(port, message, out);
    } else if (news.negative() || num > 0) {
      becomeUnbounded(out);
    } else {
      passOnOver(out);
    }
  }

  @Override
  void improve(int port, long s, Outbox<Message> out) {
    boolean backAtInitiator = initiator && port != NO_PORT;
    if (backAtInitiator || over || mustLoop.test(s)) {
      decline(port, out);
      becomeUnbounded(out);
    } else {
      super.improve(port, s, out);
    }
  }

  @Override
  void finish(Outbox<Message> out) {
    super.finish(out);
    if (initiator) {
      passOnOver(out);
    }
  }

  private void passOnOver(Outbox<Message> out) {
    if (!over && d != UNBOUNDED) {
      over = true;
      spread(new Over(false), out);
    }
  }

  private void becomeUnbounded(Outbox<Message> out) {
    if (d != UNBOUNDED) {
      d = UNBOUNDED;
      out.note(() -> "lies on or behind a negative cycle");
      spread(new Over(true), out);
    }
  }

  private void spread(Message message, Outbox<Message> out) {
    for (int edge = 0; edge < weights.length; edge++) {
      if (weights[edge] != INFINITE) {
        out.send(edge, message);
      }
    }
  }
}
