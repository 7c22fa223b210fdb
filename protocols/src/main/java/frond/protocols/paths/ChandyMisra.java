package frond.protocols.paths;

import static frond.protocols.paths.Lengths.INFINITE;
import static frond.protocols.paths.Lengths.NO_PORT;

import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.PrioritySchedule;
import frond.protocols.runtime.Variables;

/**
 * Chandy–Misra (1982): distances from one initiator, as a diffusing computation. Every length is
 * acknowledged once, so the initiator learns when the run has ended. Links need not be FIFO.
 */
public class ChandyMisra implements Actor<ChandyMisra.Message> {
  /** What the nodes send. */
  public sealed interface Message {}

  /** There is a route of length {@code s} from the initiator to the receiver. */
  record Length(long s) implements Message {}

  /** All that the acknowledged length set off has died down. */
  record Ack() implements Message {}

  /** Only where weights can be negative: see {@link ChandyMisraWithCycles}. */
  record Over(boolean negative) implements Message {}

  static final Ack ACK = new Ack();

  final long[] weights;
  final boolean initiator;
  long d = INFINITE;
  int pred = NO_PORT;
  int num; // lengths sent and not yet acknowledged
  boolean ended;

  /** The weights are by port, {@link Lengths#INFINITE} where no edge goes out. They are shared. */
  public ChandyMisra(long[] weights, boolean initiator) {
    this.weights = weights;
    this.initiator = initiator;
  }

  /**
   * The schedule in which a length takes as long as its edge weighs. Each node then hears its
   * distance first and improves only once, where an unlucky order costs exponentially many
   * messages.
   */
  public static PrioritySchedule shortestFirst() {
    return new PrioritySchedule(message -> message instanceof Length length ? length.s() : 0);
  }

  @Override
  public void start(Outbox<Message> out) {
    if (initiator) {
      out.explain(say -> "is the initiator, so its distance is 0");
      improve(NO_PORT, 0, out);
    }
  }

  @Override
  public void receive(int port, Message message, Outbox<Message> out) {
    if (message instanceof Length length) {
      if (length.s() < d) {
        improve(port, length.s(), out);
      } else {
        out.explain(say -> "ignores it: " + Lengths.compared(length.s(), "d", d, say));
        decline(port, out);
      }
    } else {
      acknowledged(out);
    }
  }

  void improve(int port, long s, Outbox<Message> out) {
    if (port != NO_PORT) {
      out.explain(say -> "takes it: " + Lengths.compared(s, "d", d, say));
    }
    if (num > 0) {
      out.explain(
          say -> "still owes its old pred, " + say.neighbour(pred) + ", an ack, and sends it now");
      out.send(pred, ACK);
    }
    pred = port;
    d = s;
    for (int edge = 0; edge < weights.length; edge++) {
      if (weights[edge] != INFINITE) {
        out.send(edge, new Length(d + weights[edge]));
        num++;
      }
    }
    if (num == 0) {
      finish(out);
    }
  }

  void decline(int port, Outbox<Message> out) {
    out.send(port, ACK);
  }

  void acknowledged(Outbox<Message> out) {
    out.explain(say -> "counts it: num falls from " + num + " to " + (num - 1));
    if (--num == 0) {
      finish(out);
    }
  }

  void finish(Outbox<Message> out) {
    if (initiator) {
      ended = true;
      out.note(() -> "has all its acknowledgements: the run has ended");
    } else {
      out.explain(say -> "awaits no ack, so it acknowledges its pred, " + say.neighbour(pred));
      out.send(pred, ACK);
    }
  }

  @Override
  public void describe(Variables variables, Notation say) {
    variables.set("d", say.amount(d)).set("pred", say.neighbour(pred)).set("num", num);
  }

  public long distance() {
    return d;
  }

  /** Whether this is the initiator, and it has detected the end. */
  public boolean hasEnded() {
    return ended;
  }
}
