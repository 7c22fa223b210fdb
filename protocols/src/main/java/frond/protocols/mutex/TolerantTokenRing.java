package frond.protocols.mutex;

import static frond.protocols.api.Assumption.COMPLETE_GRAPH;
import static frond.protocols.api.Assumption.NO_LINK_FAILURE;
import static frond.protocols.api.Assumption.NO_LOSS;
import static frond.protocols.api.Assumption.NO_RESTART;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.PortWatcher;
import frond.protocols.runtime.Variables;
import java.util.BitSet;
import java.util.EnumSet;

/**
 * LeLann's token ring, made to survive any number of crashes. A node whose successor crashes mends
 * the ring, and sends a new token to the next node that is up, since the old one may be lost. The
 * token counts the places that it has passed, crashed ones too, and a node takes each count only
 * once. So where the old token survived, only one of the two goes on.
 */
@AutoService(Algorithm.class)
public final class TolerantTokenRing extends MutualExclusion {
  private record Token(long place) implements Contender.Message {}

  private static final class Member extends Contender implements PortWatcher<Contender.Message> {
    private final BitSet crashed = new BitSet();
    private long place; // where the token was when it was last here

    Member(User user) {
      super(user);
      place = self == 0 ? 0 : self - nodes;
    }

    @Override
    public void start(Outbox<Message> out) {
      if (self == 0) {
        out.explain(say -> "holds the token at the start");
        admit(out);
      }
    }

    @Override
    public void receive(int port, Message message, Outbox<Message> out) {
      if (message instanceof Token token && token.place() > place) {
        out.explain(say -> "takes it: its count " + token.place() + " > place = " + place);
        place = token.place();
        admit(out);
      } else {
        out.explain(say -> "its count is not above place = " + place);
        out.note(() -> "has had this token already, and drops it");
      }
    }

    @Override
    void release(Outbox<Message> out) {
      int gap = gapToSuccessor();
      out.send((self + gap) % nodes, new Token(place + gap));
    }

    @Override
    public void portDown(int port, Outbox<Message> out) {
      boolean wasSuccessor = port == (self + gapToSuccessor()) % nodes;
      crashed.set(port);
      if (wasSuccessor && !isInside()) {
        out.note(() -> "mends the ring, and sends a new token");
        release(out);
      } else {
        out.explain(
            say ->
                wasSuccessor
                    ? "holds the token, so none is lost"
                    : "only notes it: that was not its successor");
      }
    }

    @Override
    public void describe(Variables variables, Notation say) {
      super.describe(variables, say);
      variables
          .set("place", place)
          .set("successor", say.node((self + gapToSuccessor()) % nodes))
          .set("crashed", say.neighbours(crashed.stream()));
    }

    private int gapToSuccessor() {
      int gap = 1;
      while (crashed.get((self + gap) % nodes)) {
        gap++;
      }
      return gap;
    }
  }

  public TolerantTokenRing() {
    super(
        "lelann-mutex-tolerant",
        "a token ring that mends itself and replaces the token after a crash",
        EnumSet.of(COMPLETE_GRAPH, NO_LOSS, NO_RESTART, NO_LINK_FAILURE));
  }

  @Override
  Contender contender(Contender.User user) {
    return new Member(user);
  }
}
