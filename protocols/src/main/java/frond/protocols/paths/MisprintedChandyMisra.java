package frond.protocols.paths;

import frond.protocols.runtime.Outbox;

/** Chandy–Misra as some lecture notes print it, for the checker to catch. */
final class MisprintedChandyMisra extends ChandyMisra {
  enum Misprint {
    /** An acknowledgement raises {@code num}. */
    ACK_RAISES,
    /** A length that improves nothing is not acknowledged. */
    NO_ACK,
    /** The normal end is taken for a negative cycle. */
    END_IS_CYCLE
  }

  private final Misprint misprint;

  MisprintedChandyMisra(long[] weights, boolean initiator, Misprint misprint) {
    super(weights, initiator);
    this.misprint = misprint;
  }

  @Override
  void acknowledged(Outbox<Message> out) {
    if (misprint == Misprint.ACK_RAISES) {
      out.explain(say -> "counts it as misprinted: num rises from " + num + " to " + (num + 1));
      num++;
    } else {
      super.acknowledged(out);
    }
  }

  @Override
  void decline(int port, Outbox<Message> out) {
    if (misprint != Misprint.NO_ACK) {
      super.decline(port, out);
    } else {
      out.explain(say -> "sends no ack, as misprinted");
    }
  }

  @Override
  void finish(Outbox<Message> out) {
    super.finish(out);
    if (initiator && misprint == Misprint.END_IS_CYCLE) {
      d = Lengths.UNBOUNDED;
      out.note(() -> "reports a negative cycle");
    }
  }
}
