package frond.protocols.mutex;

import static frond.protocols.api.Assumption.COMPLETE_GRAPH;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Trial;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import java.util.BitSet;
import java.util.List;

/**
 * Ricart–Agrawala (1981): ask all others, and enter when all have replied. A node holds back its
 * reply while it has an older request of its own; ties go to the lower node.
 */
@AutoService(Algorithm.class)
public final class RicartAgrawala extends MutualExclusion {
  private record Request(long timestamp) implements Contender.Message {}

  private record Reply() implements Contender.Message {}

  private static final class Member extends Contender {
    private final BitSet deferred = new BitSet();
    private long clock;
    private boolean requesting; // from the request until it leaves
    private long timestamp;
    private int repliesMissing;

    Member(User user) {
      super(user);
    }

    @Override
    public void start(Outbox<Message> out) {
      pause(out);
    }

    @Override
    void request(Outbox<Message> out) {
      requesting = true;
      timestamp = ++clock;
      repliesMissing = nodes - 1;
      out.note(() -> "asks, with timestamp " + timestamp);
      out.sendToAllBut(self, new Request(timestamp));
      if (repliesMissing == 0) {
        admit(out);
      }
    }

    @Override
    public void receive(int sender, Message message, Outbox<Message> out) {
      if (message instanceof Request request) {
        clock = Math.max(clock, request.timestamp());
        boolean mineIsOlder =
            timestamp < request.timestamp() || (timestamp == request.timestamp() && self < sender);
        if (requesting && mineIsOlder) {
          out.explain(
              say ->
                  "defers its reply: its own timestamp "
                      + timestamp
                      + (timestamp < request.timestamp()
                          ? " < " + request.timestamp()
                          : " is equal, and it wins the tie"));
          deferred.set(sender);
        } else {
          out.explain(
              say ->
                  requesting
                      ? "replies: its own timestamp "
                          + timestamp
                          + (timestamp > request.timestamp()
                              ? " > " + request.timestamp()
                              : " is equal, and it loses the tie")
                      : "replies: it does not want to enter");
          out.send(sender, new Reply());
        }
      } else if (--repliesMissing == 0) {
        out.explain(say -> "counts it: all others have replied");
        admit(out);
      } else {
        out.explain(say -> "counts it, and awaits " + repliesMissing + " more");
      }
    }

    @Override
    void release(Outbox<Message> out) {
      requesting = false;
      deferred.stream().forEach(waiter -> out.send(waiter, new Reply()));
      deferred.clear();
      pause(out);
    }

    @Override
    public void describe(Variables variables, Notation say) {
      super.describe(variables, say);
      variables
          .set("requesting", requesting)
          .set("clock", clock)
          .set("timestamp", timestamp)
          .set("awaited", repliesMissing)
          .set("deferred", say.neighbours(deferred.stream()));
    }

    Object state() {
      return List.of(
          entriesLeft(),
          isInside(),
          deferred.clone(),
          clock,
          requesting,
          timestamp,
          repliesMissing);
    }
  }

  public RicartAgrawala() {
    super(
        "ricart-agrawala",
        "ask all others; the oldest request goes first",
        Assumption.reliable(COMPLETE_GRAPH));
  }

  @Override
  Contender contender(Contender.User user) {
    return new Member(user);
  }

  @Override
  Trial<Contender.Message> refine(Trial<Contender.Message> trial, long entries) {
    long each = 2L * (trial.network().size() - 1);
    return trial
        .eventually(
            "each entry takes exactly 2(N − 1) messages",
            state -> state.messages() == each * entries)
        .comparingStatesBy(node -> ((Member) trial.actors().get(node)).state());
  }
}
