package frond.protocols.election;

import static frond.protocols.api.Assumption.FIFO;
import static frond.protocols.api.Assumption.RING;
import static frond.protocols.runtime.Network.NEXT;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Trial;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import frond.protocols.setup.Id;

/**
 * LeLann (1977): every name goes all the way round. Links are FIFO, so a node whose own name comes
 * back has seen all the others.
 */
@AutoService(Algorithm.class)
public final class LeLann extends RingElection<LeLann.Token> {
  record Token(Id id) {}

  private static final class Member extends Voter<Token> {
    private Id largest;

    Member(Id self) {
      super(self);
      largest = self;
    }

    @Override
    public void start(Outbox<Token> out) {
      out.send(NEXT, new Token(self));
    }

    @Override
    public void describe(Variables variables, Notation say) {
      variables.set("max", largest);
      super.describe(variables, say);
    }

    @Override
    public void receive(int port, Token token, Outbox<Token> out) {
      if (token.id().equals(self)) {
        out.explain(
            say -> "its own name is back, so it has seen them all: the largest is " + largest);
        decide(largest, out);
      } else {
        out.explain(
            say ->
                token.id().beats(largest)
                    ? "takes it, and passes it on: " + token.id() + " > max = " + largest
                    : "only passes it on: " + token.id() + " is not above max = " + largest);
        largest = token.id().beats(largest) ? token.id() : largest;
        out.send(NEXT, token);
      }
    }
  }

  public LeLann() {
    super("lelann", "every name goes round a ring", Assumption.reliable(RING, FIFO), ORDER);
  }

  @Override
  Voter<Token> voter(Id self, boolean initiates) {
    return new Member(self);
  }

  @Override
  Trial<Token> withMessageBound(Trial<Token> trial, long n) {
    return trial.eventually("exactly N² messages are sent", state -> state.messages() == n * n);
  }
}
