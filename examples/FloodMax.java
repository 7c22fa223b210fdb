package examples;

import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Option;
import frond.protocols.api.Report;
import frond.protocols.api.Scenario;
import frond.protocols.api.Trial;
import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Network;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import frond.protocols.setup.Id;
import frond.protocols.setup.Part;
import java.util.List;

/** Every node learns the largest name: it passes on each name that beats all that it has seen. */
public final class FloodMax extends Algorithm {
  private static final Option HASTY = Option.flag("--hasty", "Pass on only the first such name.");

  record Claim(Id id) {}

  static final class Node implements Actor<Claim> {
    private final boolean hasty;
    private boolean passedOn;
    Id largest;

    Node(Id self, boolean hasty) {
      this.hasty = hasty;
      largest = self;
    }

    @Override
    public void start(Outbox<Claim> out) {
      out.sendToAll(new Claim(largest));
    }

    @Override
    public void receive(int port, Claim claim, Outbox<Claim> out) {
      if (claim.id().beats(largest)) {
        out.explain(say -> "takes it: " + claim.id() + " > largest = " + largest);
        largest = claim.id();
        if (!(hasty && passedOn)) {
          out.sendToAllBut(port, claim);
        }
        passedOn = true;
      } else {
        out.explain(say -> "ignores it: " + claim.id() + " is not above largest = " + largest);
      }
    }

    @Override
    public void describe(Variables variables, Notation say) {
      variables.set("largest", largest);
    }
  }

  public FloodMax() {
    super("flood-max", "election: flood the largest name", Assumption.reliable(), HASTY);
  }

  @Override
  public Scenario read(Input input) {
    Network network = Network.of(Part.largest(input));
    List<Id> ids = Id.of(network.names());
    Id winner = ids.get(Id.indexOfLargest(ids));
    return seed -> {
      List<Node> nodes = ids.stream().map(id -> new Node(id, input.has(HASTY))).toList();
      return new Trial<>(network, nodes)
          .always(
              "no node settles for a name below its own",
              state -> !ids.get(state.lastNode()).beats(nodes.get(state.lastNode()).largest))
          .eventually(
              "every node knows the largest name",
              state -> nodes.stream().allMatch(node -> node.largest.equals(winner)))
          .reporting(state -> Report.of("leader", nodes.get(0).largest.name()));
    };
  }
}
