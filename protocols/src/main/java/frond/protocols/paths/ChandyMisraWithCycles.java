package frond.protocols.paths;

import static frond.protocols.paths.Lengths.INFINITE;
import static frond.protocols.paths.Lengths.NO_PORT;
import static frond.protocols.paths.Lengths.UNBOUNDED;

import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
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
      out.explain(say -> whyUnbounded(news));
      becomeUnbounded(out);
    } else {
      out.explain(
          say ->
              over || d == UNBOUNDED
                  ? "ignores it: it has passed the end of the first phase on already"
                  : "passes it on: num = 0, so it is not busy");
      passOnOver(out);
    }
  }

  @Override
  void improve(int port, long s, Outbox<Message> out) {
    boolean backAtInitiator = initiator && port != NO_PORT;
    if (backAtInitiator || over || mustLoop.test(s)) {
      out.explain(
          say ->
              "does not take it, though "
                  + Lengths.compared(s, "d", d, say)
                  + ": "
                  + proofOfCycle());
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

  @Override
  public void describe(Variables variables, Notation say) {
    super.describe(variables, say);
    variables.set("phase", over || d == UNBOUNDED ? 2 : 1);
  }

  private String whyUnbounded(Over news) {
    if (d == UNBOUNDED) {
      return "ignores it: d is -∞ already";
    }
    return news.negative()
        ? "takes it: the sender's distance has no bound, so neither has its own"
        : "is still busy after the initiator's end, with num = " + num;
  }

  private String proofOfCycle() {
    if (initiator) {
      return "a way from the initiator back to itself that is below 0 is a negative cycle";
    }
    return over
        ? "only a negative cycle improves a distance after the initiator's end"
        : "a route with as many hops as there are nodes has gone round a negative cycle";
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
