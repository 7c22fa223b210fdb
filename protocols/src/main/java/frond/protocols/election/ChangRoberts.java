package frond.protocols.election;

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
 * Chang–Roberts (1979): a name goes round only until it meets a larger one. O(N log N) messages on
 * average, and N(N+1)/2 where the names descend.
 */
@AutoService(Algorithm.class)
public final class ChangRoberts extends RingElection<ChangRoberts.Ballot> {
  sealed interface Ballot {}

  record Candidate(Id id) implements Ballot {}

  record Elected(Id id) implements Ballot {}

  private static final class Member extends Voter<Ballot> {
    private final boolean initiates;
    private boolean takesPart;

    Member(Id self, boolean initiates) {
      super(self);
      this.initiates = initiates;
    }

    @Override
    public void start(Outbox<Ballot> out) {
      if (initiates) {
        out.explain(say -> "is an initiator, so it stands");
        pass(new Candidate(self), out);
      }
    }

    @Override
    public void receive(int port, Ballot ballot, Outbox<Ballot> out) {
      if (ballot instanceof Candidate candidate) {
        if (candidate.id().beats(self)) {
          out.explain(say -> "passes it on: " + candidate.id() + " > " + self);
          pass(candidate, out);
        } else if (candidate.id().equals(self)) {
          out.explain(say -> "its own name has come round, so no name is larger");
          decide(self, out);
          out.send(NEXT, new Elected(self));
        } else if (!takesPart) {
          out.explain(say -> "drops it, and stands itself: " + candidate.id() + " < " + self);
          pass(new Candidate(self), out);
        } else {
          out.explain(
              say -> "drops it: " + candidate.id() + " < " + self + ", and it takes part already");
        }
      } else if (ballot instanceof Elected elected && !elected.id().equals(self)) {
        out.explain(say -> "takes it, and passes the news on");
        decide(elected.id(), out);
        out.send(NEXT, elected);
      } else {
        out.explain(say -> "drops it: the news has been all the way round");
      }
    }

    @Override
    public void describe(Variables variables, Notation say) {
      variables.set("participant", takesPart);
      super.describe(variables, say);
    }

    private void pass(Candidate candidate, Outbox<Ballot> out) {
      takesPart = true;
      out.send(NEXT, candidate);
    }
  }

  public ChangRoberts() {
    super(
        "chang-roberts",
        "a name goes round a ring until it meets a larger one",
        Assumption.reliable(RING),
        ORDER,
        Elections.INITIATORS);
  }

  @Override
  Voter<Ballot> voter(Id self, boolean initiates) {
    return new Member(self, initiates);
  }

  @Override
  Trial<Ballot> withMessageBound(Trial<Ballot> trial, long n) {
    return trial.eventually(
        "at most N(N+1)/2 + N messages are sent", state -> state.messages() <= n * (n + 1) / 2 + n);
  }
}
