package frond.protocols.mutex;

import static frond.protocols.api.Assumption.AT_MOST_ONE_LOSS;
import static frond.protocols.api.Assumption.FIFO;
import static frond.protocols.api.Assumption.NO_CRASH;
import static frond.protocols.api.Assumption.NO_DUPLICATION;
import static frond.protocols.api.Assumption.NO_LINK_FAILURE;
import static frond.protocols.api.Assumption.RING;
import static frond.protocols.runtime.Network.NEXT;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import java.util.EnumSet;
import org.jspecify.annotations.Nullable;

/**
 * Misra (1983): two tokens go round a ring, and the holder of ping may enter. Both count how often
 * they have met. A token that is also the last one that a node sent on has gone all the way round
 * without a meeting, and the other has not passed since. On FIFO links that proves the other lost,
 * with no time-out.
 */
@AutoService(Algorithm.class)
public final class Misra extends MutualExclusion {
  private sealed interface Token extends Contender.Message {
    long meetings();
  }

  private record Ping(long meetings) implements Token {}

  private record Pong(long meetings) implements Token {}

  private static final class Member extends Contender {
    private @Nullable Token lastSent;
    private long meetings;
    private boolean hasPong;

    Member(User user) {
      super(user);
    }

    @Override
    public void start(Outbox<Message> out) {
      if (self == 0) {
        out.explain(say -> "holds both tokens at the start");
        meet();
        admit(out);
      }
    }

    @Override
    public void receive(int port, Message message, Outbox<Message> out) {
      Token token = (Token) message;
      meetings = token.meetings();
      if (token instanceof Pong && isInside()) {
        out.explain(say -> "holds ping, so the two have met: pong waits here, and the count rises");
        meet();
      } else if (token.equals(lastSent)) {
        out.explain(
            say ->
                "it is the token that it last sent, with the same count, so the other has not passed since");
        out.note(
            () -> "finds " + (token instanceof Ping ? "pong" : "ping") + " lost, and remakes it");
        meet();
        admit(out);
      } else if (token instanceof Ping) {
        out.explain(say -> "takes ping, which is the right to enter");
        admit(out);
      } else {
        out.explain(say -> "passes pong on: it gives no right to enter");
        send(token, out);
      }
    }

    @Override
    void release(Outbox<Message> out) {
      send(new Ping(meetings), out);
      if (hasPong) {
        hasPong = false;
        send(new Pong(meetings), out);
      }
    }

    @Override
    public void describe(Variables variables, Notation say) {
      super.describe(variables, say);
      variables.set("m", lastSent).set("meetings", meetings).set("has pong", hasPong);
    }

    /** Pong waits here for ping, which it must not overtake. */
    private void meet() {
      hasPong = true;
      meetings++;
    }

    private void send(Token token, Outbox<Message> out) {
      lastSent = token;
      out.send(NEXT, token);
    }
  }

  public Misra() {
    super(
        "misra",
        "two tokens on a ring, each of which replaces the other if it is lost",
        EnumSet.of(RING, FIFO, AT_MOST_ONE_LOSS, NO_DUPLICATION, NO_CRASH, NO_LINK_FAILURE));
  }

  @Override
  Contender contender(Contender.User user) {
    return new Member(user);
  }
}
