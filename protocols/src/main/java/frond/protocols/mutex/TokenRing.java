package frond.protocols.mutex;

import static frond.protocols.api.Assumption.RING;
import static frond.protocols.runtime.Network.NEXT;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.runtime.Outbox;

/** LeLann (1977): one token goes round a ring, and only its holder may enter. */
@AutoService(Algorithm.class)
public final class TokenRing extends MutualExclusion {
  private record Token() implements Contender.Message {}

  private static final class Member extends Contender {
    Member(User user) {
      super(user);
    }

    @Override
    public void start(Outbox<Message> out) {
      if (self == 0) {
        out.explain(say -> "holds the token at the start");
        admit(out);
      }
    }

    @Override
    public void receive(int port, Message token, Outbox<Message> out) {
      out.explain(say -> "takes the token, which is the right to enter");
      admit(out);
    }

    @Override
    void release(Outbox<Message> out) {
      out.send(NEXT, new Token());
    }
  }

  public TokenRing() {
    super("lelann-mutex", "a token goes round a ring", Assumption.reliable(RING));
  }

  @Override
  Contender contender(Contender.User user) {
    return new Member(user);
  }
}
