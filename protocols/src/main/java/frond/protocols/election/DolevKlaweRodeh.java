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
 * Dolev–Klawe–Rodeh (1982), found also by Peterson: O(N log N) on a one-way ring. An active node
 * learns the names held by the two active nodes before it. If the nearer is the largest of the
 * three it takes that name over, and otherwise only relays from then on. So each round halves them.
 */
@AutoService(Algorithm.class)
public final class DolevKlaweRodeh extends RingElection<DolevKlaweRodeh.Message> {
  sealed interface Message {}

  record One(Id id) implements Message {}

  record Two(Id id) implements Message {}

  record Elected(Id id) implements Message {}

  private static final class Member extends Voter<Message> {
    private boolean active = true;
    private Id held;
    private Id nearer;

    Member(Id self) {
      super(self);
      held = self;
      nearer = self;
    }

    @Override
    public void start(Outbox<Message> out) {
      out.send(NEXT, new One(held));
    }

    @Override
    public void receive(int port, Message message, Outbox<Message> out) {
      if (message instanceof Elected elected) {
        if (leader == null) {
          out.explain(say -> "takes it, and passes the news on");
          announce(elected.id(), out);
        } else {
          out.explain(say -> "drops it: the news has been all the way round");
        }
      } else if (!active) {
        out.explain(say -> "only relays it: it is passive");
        out.send(NEXT, message);
      } else if (message instanceof One one) {
        nearer = one.id();
        if (nearer.equals(held)) {
          out.explain(say -> "ci = " + held + " has come round, so no other node is active");
          announce(held, out);
        } else {
          out.explain(
              say ->
                  "keeps "
                      + nearer
                      + " as acn, the name of the active node before it, and passes that on");
          out.send(NEXT, new Two(nearer));
        }
      } else if (message instanceof Two two) {
        active = nearer.beats(held) && nearer.beats(two.id());
        out.explain(
            say ->
                (active
                        ? "stays active, and takes over acn = %s: it beats both ci = %s and %s"
                        : "turns passive: acn = %s does not beat both ci = %s and %s")
                    .formatted(nearer, held, two.id()));
        if (active) {
          held = nearer;
          out.send(NEXT, new One(held));
        }
      }
    }

    @Override
    public void describe(Variables variables, Notation say) {
      variables.set("state", active ? "active" : "passive").set("ci", held).set("acn", nearer);
      super.describe(variables, say);
    }

    private void announce(Id winner, Outbox<Message> out) {
      decide(winner, out);
      out.send(NEXT, new Elected(winner));
    }
  }

  public DolevKlaweRodeh() {
    super(
        "dolev-klawe-rodeh",
        "each round halves the candidates on a one-way ring",
        Assumption.reliable(RING, FIFO),
        ORDER);
  }

  @Override
  Voter<Message> voter(Id self, boolean initiates) {
    return new Member(self);
  }

  @Override
  Trial<Message> withMessageBound(Trial<Message> trial, long n) {
    int rounds = Long.SIZE - Long.numberOfLeadingZeros(n);
    return trial.eventually(
        "at most 2N(1 + ⌊log₂ N⌋) messages are sent", state -> state.messages() <= 2 * n * rounds);
  }
}
