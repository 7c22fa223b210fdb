package frond.protocols.election;

import static frond.protocols.api.Assumption.BOUNDED_DELAY;
import static frond.protocols.api.Assumption.COMPLETE_GRAPH;
import static frond.protocols.api.Assumption.FIFO;
import static frond.protocols.api.Assumption.NO_DUPLICATION;
import static frond.protocols.api.Assumption.NO_LINK_FAILURE;
import static frond.protocols.api.Assumption.NO_LOSS;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Input;
import frond.protocols.api.Scenario;
import frond.protocols.api.Trial;
import frond.protocols.runtime.Conditions;
import frond.protocols.runtime.Network;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.PortWatcher;
import frond.protocols.runtime.Variables;
import frond.protocols.setup.Id;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * Bully (Garcia-Molina, 1982): a node asks all larger ones, and leads if none answers in time. It
 * holds an election when it starts or restarts, and when its leader is reported down.
 */
@AutoService(Algorithm.class)
public final class Bully extends Algorithm {
  private static final long ROUND_TRIP = 2L * Conditions.DELAY_BOUND + 1;

  enum Message {
    ELECTION,
    ANSWER,
    COORDINATOR,
    NOBODY_ANSWERED,
    NOBODY_TOOK_OVER
  }

  /** The nodes stand in order of their names, so a node's port is its rank. */
  private static final class Member extends Voter<Message> implements PortWatcher<Message> {
    private final List<Id> everyone;
    private final boolean initiates;
    private boolean electing;

    Member(Id self, List<Id> everyone, boolean initiates) {
      super(self);
      this.everyone = everyone;
      this.initiates = initiates;
    }

    @Override
    public void start(Outbox<Message> out) {
      if (initiates) {
        out.explain(say -> "is an initiator, so it holds an election");
        holdElection(out);
      }
    }

    @Override
    public void restart(Outbox<Message> out) {
      out.explain(say -> "does not know who leads now, so it holds an election");
      holdElection(out);
    }

    @Override
    public void portDown(int port, Outbox<Message> out) {
      if (!electing && (leader == null || leader.rank() == port)) {
        out.explain(say -> "has no leader that is up, so it holds an election");
        holdElection(out);
      } else {
        out.explain(
            say ->
                electing
                    ? "does nothing: it is in an election already"
                    : "does nothing: its leader is " + leader);
      }
    }

    @Override
    public void receive(int port, Message message, Outbox<Message> out) {
      if (message == Message.ELECTION) {
        out.explain(
            say ->
                self.equals(leader)
                    ? "is the leader already, and says so"
                    : "answers: " + self + " is larger than " + say.neighbour(port));
        out.send(port, self.equals(leader) ? Message.COORDINATOR : Message.ANSWER);
        if (leader == null && !electing) {
          out.explain(say -> "knows no leader, so it holds an election of its own");
          holdElection(out);
        }
      } else if (message == Message.ANSWER && electing) {
        out.explain(say -> "takes it: a larger node is up, so it waits for that one to take over");
        out.cancelTimers();
        out.setTimer(2 * ROUND_TRIP, Message.NOBODY_TOOK_OVER);
      } else if (message == Message.COORDINATOR) {
        if (leader != null && leader.rank() > port) {
          out.explain(
              say ->
                  "does not believe it: its leader "
                      + leader
                      + " is larger, so it holds an election");
          holdElection(out); // the claim is stale, or else the leader has crashed
        } else {
          out.explain(say -> "takes it: it knows no larger leader");
          follow(everyone.get(port), out);
        }
      } else {
        out.explain(say -> "ignores it: its election is over");
      }
    }

    @Override
    public void timeout(Message alarm, Outbox<Message> out) {
      if (alarm == Message.NOBODY_ANSWERED) {
        out.explain(say -> "no larger node has answered in time, so it takes over");
        takeOver(out);
      } else {
        out.explain(say -> "no larger node has taken over in time, so it holds another election");
        holdElection(out);
      }
    }

    @Override
    public void describe(Variables variables, Notation say) {
      variables.set("electing", electing);
      super.describe(variables, say);
    }

    private void holdElection(Outbox<Message> out) {
      leader = null;
      electing = true;
      for (int larger = self.rank() + 1; larger < everyone.size(); larger++) {
        out.send(larger, Message.ELECTION);
      }
      if (self.rank() == everyone.size() - 1) {
        out.explain(say -> "has the largest name of all, so it has nobody to ask");
        takeOver(out);
      } else {
        out.setTimer(ROUND_TRIP, Message.NOBODY_ANSWERED);
      }
    }

    private void takeOver(Outbox<Message> out) {
      follow(self, out);
      for (int smaller = 0; smaller < self.rank(); smaller++) {
        out.send(smaller, Message.COORDINATOR);
      }
    }

    private void follow(Id winner, Outbox<Message> out) {
      electing = false;
      out.cancelTimers();
      decide(winner, out);
    }
  }

  public Bully() {
    super(
        "bully",
        "election: the largest node that answers in time leads; survives crashes",
        EnumSet.of(COMPLETE_GRAPH, FIFO, BOUNDED_DELAY, NO_LOSS, NO_DUPLICATION, NO_LINK_FAILURE),
        Elections.INITIATORS);
  }

  @Override
  public Scenario read(Input input) {
    List<Id> ids =
        Id.of(Network.of(Elections.electorate(input)).names()).stream()
            .sorted(Comparator.comparingInt(Id::rank))
            .toList();
    Network network = Network.complete(ids.stream().map(Id::name).toList());
    Predicate<Id> initiates = Elections.initiators(input, network);
    return seed ->
        observe(network, ids.stream().map(id -> new Member(id, ids, initiates.test(id))).toList());
  }

  private static Trial<Message> observe(Network network, List<Member> members) {
    BitSet everDown = new BitSet();
    return Elections.observeEnd(network, members)
        .watching(
            state -> {
              if (!state.isUp(state.lastNode())) {
                everDown.set(state.lastNode());
              }
            })
        .always(
            "a node leads only if every larger one has crashed",
            state -> {
              Member member = members.get(state.lastNode());
              return !member.self.equals(member.leader)
                  || everDown.nextClearBit(state.lastNode() + 1) >= members.size();
            })
        .comparingStatesBy(node -> List.of(members.get(node).electing, members.get(node).leader()));
  }
}
