package frond.protocols.election;

import static frond.protocols.api.Assumption.RING;
import static frond.protocols.runtime.Network.NEXT;
import static frond.protocols.runtime.Network.PREVIOUS;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Trial;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import frond.protocols.setup.Id;
import java.util.List;

/**
 * Hirschberg–Sinclair (1980): a candidate probes both ways, twice as far in each phase, and goes on
 * only if it is the largest within that reach. It wins when its probe comes round the ring.
 */
@AutoService(Algorithm.class)
public final class HirschbergSinclair extends RingElection<HirschbergSinclair.Message> {
  sealed interface Message {}

  record Probe(Id id, int hopsLeft) implements Message {}

  record Reply(Id id) implements Message {}

  record Elected(Id id) implements Message {}

  private static final class Member extends Voter<Message> {
    private int reach = 1;
    private int replies;

    Member(Id self) {
      super(self);
    }

    @Override
    public void start(Outbox<Message> out) {
      out.sendToAll(new Probe(self, reach));
    }

    @Override
    public void receive(int port, Message message, Outbox<Message> out) {
      int onward = port == NEXT ? PREVIOUS : NEXT;
      if (message instanceof Probe probe) {
        if (probe.id().equals(self) && leader == null) {
          out.explain(say -> "its own probe has come round, so no name is larger");
          decide(self, out);
          out.send(NEXT, new Elected(self));
        } else if (probe.id().beats(self) && probe.hopsLeft() > 1) {
          out.explain(
              say -> "passes it on: " + probe.id() + " > " + self + ", and it has hops left");
          out.send(onward, new Probe(probe.id(), probe.hopsLeft() - 1));
        } else if (probe.id().beats(self)) {
          out.explain(
              say ->
                  "replies: " + probe.id() + " > " + self + ", and it has gone as far as it may");
          out.send(port, new Reply(probe.id()));
        } else {
          out.explain(
              say ->
                  probe.id().equals(self)
                      ? "drops it: its other probe has come round already"
                      : "drops it: " + probe.id() + " < " + self);
        }
      } else if (message instanceof Reply reply) {
        if (!reply.id().equals(self)) {
          out.explain(say -> "passes it on: it is for " + reply.id());
          out.send(onward, reply);
        } else if (++replies == 2) {
          out.explain(say -> "has replies from both sides, so it probes twice as far");
          replies = 0;
          reach *= 2;
          out.sendToAll(new Probe(self, reach));
        } else {
          out.explain(say -> "counts it, and waits for the reply from the other side");
        }
      } else if (message instanceof Elected elected && !elected.id().equals(self)) {
        out.explain(say -> "takes it, and passes the news on");
        decide(elected.id(), out);
        out.send(NEXT, elected);
      } else {
        out.explain(say -> "drops it: the news has been all the way round");
      }
    }

    @Override
    public void describe(Variables variables, Notation say) {
      variables
          .set("phase", Integer.numberOfTrailingZeros(reach))
          .set("reach", reach)
          .set("replies", replies);
      super.describe(variables, say);
    }

    Object state() {
      return List.of(reach, replies, leader());
    }
  }

  public HirschbergSinclair() {
    super(
        "hirschberg-sinclair",
        "probes go both ways round a ring, twice as far each time",
        Assumption.reliable(RING),
        ORDER);
  }

  @Override
  Voter<Message> voter(Id self, boolean initiates) {
    return new Member(self);
  }

  @Override
  Trial<Message> withMessageBound(Trial<Message> trial, long n) {
    int phases = 1 + Long.SIZE - Long.numberOfLeadingZeros(n - 1);
    return trial
        .eventually(
            "at most 8N(1 + ⌈log₂ N⌉) + N messages are sent",
            state -> state.messages() <= 8 * n * phases + n)
        .comparingStatesBy(node -> ((Member) trial.actors().get(node)).state());
  }
}
