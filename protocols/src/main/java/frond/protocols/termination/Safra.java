package frond.protocols.termination;

import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Safra (1987): the end of any computation. Passive nodes pass a token round a ring and add to it
 * their messages sent less those received. Receiving makes a node black, and it blackens the token,
 * since the sum may then mix counts from before and after. A white round with sum 0 proves the end.
 */
public final class Safra<M> extends Detector<M> {
  private record Token<M>(long sum, boolean black) implements Envelope<M> {}

  private final int next;
  private long balance;
  private boolean black;
  private @Nullable Token<M> token;

  /** The token leaves by the port {@code next}. */
  public Safra(Actor<M> inner, boolean initiator, int next) {
    super(inner, initiator);
    this.next = next;
  }

  @Override
  public void start(Outbox<Envelope<M>> out) {
    if (initiator) {
      token = new Token<>(0, true);
    }
    inner.start(watched(out));
    advance(out);
  }

  @Override
  public void receive(int port, Envelope<M> envelope, Outbox<Envelope<M>> out) {
    if (envelope instanceof Basic<M> basic) {
      out.explain(say -> "takes the work: it counts one message received, and turns black");
      balance--;
      black = true;
      inner.receive(port, basic.message(), watched(out));
    } else {
      if (!isPassive()) {
        out.explain(say -> "holds the token: it is still active");
      }
      token = (Token<M>) envelope;
    }
    advance(out);
  }

  @Override
  void countSend() {
    balance++;
  }

  @Override
  void advance(Outbox<Envelope<M>> out) {
    if (token == null || !isPassive()) {
      return;
    }
    out.explain(
        say ->
            "is passive, so it adds its counter "
                + balance
                + " to the token"
                + (black ? ", blackens it, and turns white" : ""));
    Token<M> onward = new Token<>(token.sum() + balance, token.black() || black);
    token = null;
    black = false;
    if (!initiator) {
      out.send(next, onward);
    } else if (onward.black() || onward.sum() != 0) {
      out.explain(
          say ->
              "starts a new round: "
                  + (onward.black()
                      ? "the token is black"
                      : "the sum is " + onward.sum() + ", not 0"));
      out.send(next, new Token<>(0, false));
    } else {
      out.explain(say -> "the token is white, and the sum is 0");
      announce(out);
    }
  }

  @Override
  public void describe(Variables variables, Notation say) {
    super.describe(variables, say);
    variables
        .set("counter", balance)
        .set("colour", black ? "black" : "white")
        .set(
            "token",
            token == null ? null : (token.black() ? "black, sum " : "white, sum ") + token.sum());
  }

  /** All that the detector itself remembers. */
  Object state() {
    return Arrays.asList(balance, black, token, hasAnnounced());
  }
}
