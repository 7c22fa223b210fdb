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
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.PortWatcher;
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
        holdElection(out);
      }
    }

    @Override
    public void restart(Outbox<Message> out) {
      holdElection(out);
    }

    @Override
    public void portDown(int port, Outbox<Message> out) {
      if (!electing && (leader == null || leader.rank() == port)) {
        holdElection(out);
      }
    }

    @Override
    public void receive(int port, Message message, Outbox<Message> out) {
      if (message == Message.ELECTION) {
        out.send(port, self.equals(leader) ? Message.COORDINATOR : Message.ANSWER);
        if (leader == null && !electing) {
          holdElection(out);
        }
      } else if (message == Message.ANSWER && electing) {
        out.cancelTimers();
        out.setTimer(2 * ROUND_TRIP, Message.NOBODY_TOOK_OVER);
      } else if (message == Message.COORDINATOR) {
        if (leader != null && leader.rank() > port) {
          holdElection(out); // the claim is stale, or else the leader has crashed
        } else {
          follow(everyone.get(port), out);
        }
      }
    }

    @Override
    public void timeout(Message alarm, Outbox<Message> out) {
      if (alarm == Message.NOBODY_ANSWERED) {
        takeOver(out);
      } else {
        holdElection(out);
      }
    }

    private void holdElection(Outbox<Message> out) {
      leader = null;
      electing = true;
      for (int larger = self.rank() + 1; larger < everyone.size(); larger++) {
        out.send(larger, Message.ELECTION);
      }
      if (self.rank() == everyone.size() - 1) {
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
