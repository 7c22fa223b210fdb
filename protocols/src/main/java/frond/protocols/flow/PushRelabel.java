package frond.protocols.flow;

import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Push–relabel (Goldberg and Tarjan, 1988), asynchronous. A node pushes its excess to neighbours
 * that it believes lower. Its belief may be stale, so the neighbour refuses a push that would go
 * uphill, and tells its height. A node that is stuck, with no push unanswered, rises to just above
 * its lowest neighbour that can take more.
 */
final class PushRelabel implements Actor<PushRelabel.Message> {
  sealed interface Message {}

  record Push(long amount, int height) implements Message {}

  record Accept() implements Message {}

  record Refuse(long amount, int height) implements Message {}

  enum Role {
    SOURCE,
    SINK,
    INNER
  }

  private final Role role;
  private final long[] residual;
  private final int[] knownHeights; // never above the true ones, as heights only rise
  private int height;
  private long excess;
  private int unanswered;

  /** The capacities are by port, for the way out. */
  PushRelabel(Role role, long[] capacities, int nodeCount) {
    this.role = role;
    residual = capacities.clone();
    knownHeights = new int[residual.length];
    height = role == Role.SOURCE ? nodeCount : 0;
  }

  @Override
  public void start(Outbox<Message> out) {
    if (role == Role.SOURCE) {
      out.explain(say -> "is the source, so it fills every link out");
    }
    for (int port = 0; role == Role.SOURCE && port < residual.length; port++) {
      push(port, residual[port], out);
    }
  }

  @Override
  public void receive(int port, Message message, Outbox<Message> out) {
    if (message instanceof Push push) {
      knownHeights[port] = Math.max(knownHeights[port], push.height());
      if (push.height() > height) {
        out.explain(
            say -> "accepts it: the sender's height " + push.height() + " > its own " + height);
        take(port, push.amount());
        out.send(port, new Accept());
      } else {
        out.explain(
            say ->
                "refuses it: the sender's height "
                    + push.height()
                    + " is not above its own "
                    + height);
        out.send(port, new Refuse(push.amount(), height));
      }
    } else {
      out.explain(
          say ->
              message instanceof Refuse refused
                  ? "takes the excess back, and notes that "
                      + say.neighbour(port)
                      + " is at height "
                      + refused.height()
                  : "counts it: that push stands");
      unanswered--;
      if (message instanceof Refuse refusal) {
        knownHeights[port] = Math.max(knownHeights[port], refusal.height());
        take(port, refusal.amount());
      }
    }
    if (role == Role.INNER) {
      pushDownhill(out);
      if (excess > 0 && unanswered == 0) {
        relabel();
        out.explain(say -> "has excess and no way downhill, so it rises to " + height);
        pushDownhill(out);
      }
    }
  }

  private void take(int port, long amount) {
    excess += amount;
    residual[port] += amount;
  }

  private void pushDownhill(Outbox<Message> out) {
    for (int port = 0; port < residual.length && excess > 0; port++) {
      if (knownHeights[port] < height) {
        push(port, Math.min(excess, residual[port]), out);
      }
    }
  }

  private void push(int port, long amount, Outbox<Message> out) {
    if (amount > 0) {
      take(port, -amount);
      unanswered++;
      out.send(port, new Push(amount, height));
    }
  }

  /** Excess came in by some port, so at least that one can take some back. */
  private void relabel() {
    int lowest = Integer.MAX_VALUE;
    for (int port = 0; port < residual.length; port++) {
      if (residual[port] > 0) {
        lowest = Math.min(lowest, knownHeights[port]);
      }
    }
    height = lowest + 1;
  }

  @Override
  public void describe(Variables variables, Notation say) {
    variables
        .set("height", height)
        .set("excess", say.amount(excess))
        .set("unanswered", unanswered)
        .set(
            "residual",
            IntStream.range(0, residual.length)
                .mapToObj(port -> say.neighbour(port) + ": " + say.amount(residual[port]))
                .collect(Collectors.joining(", ", "{", "}")));
  }

  long excess() {
    return excess;
  }

  long residual(int port) {
    return residual[port];
  }

  int height() {
    return height;
  }
}
