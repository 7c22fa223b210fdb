package frond.protocols.election;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Scenario;
import frond.protocols.runtime.Network;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import frond.protocols.setup.Id;
import java.util.List;

/**
 * Echo with extinction: an election over the real links of any connected network. A node whose name
 * beats its neighbours' starts an echo wave. Every node joins only the largest that it has seen,
 * and none below its own name, so only one comes back. O(NE) messages at worst.
 */
@AutoService(Algorithm.class)
public final class EchoElection extends Algorithm {
  /** What the nodes send. */
  public sealed interface Message {}

  record Hello(Id id) implements Message {}

  record Wave(Id id) implements Message {}

  record Elected(Id id) implements Message {}

  /** One node. */
  public static final class Member extends Voter<Message> {
    private static final int NO_PARENT = -1;

    private Id wave;
    private int parent = NO_PARENT;
    private int heard;
    private int smallerNeighbours;

    public Member(Id self) {
      super(self);
      wave = self;
    }

    @Override
    public void start(Outbox<Message> out) {
      out.sendToAll(new Hello(self));
      echoIfAllHeard(out);
    }

    @Override
    public void receive(int port, Message message, Outbox<Message> out) {
      if (message instanceof Hello hello) {
        out.explain(
            say ->
                self.beats(hello.id())
                    ? "counts a smaller neighbour: " + hello.id() + " < " + self
                    : "will start no wave: " + hello.id() + " > " + self);
        if (self.beats(hello.id()) && ++smallerNeighbours == out.ports() && wave.equals(self)) {
          out.explain(say -> "beats all its neighbours, so it starts a wave");
          out.sendToAll(new Wave(self));
        }
      } else if (message instanceof Wave other && !wave.beats(other.id())) {
        out.explain(
            say ->
                other.id().beats(wave)
                    ? "joins it: " + other.id() + " > caw = " + wave
                    : "counts it: it belongs to its own wave");
        if (other.id().beats(wave)) {
          wave = other.id();
          parent = port;
          heard = 0;
          out.sendToAllBut(parent, other);
        }
        heard++;
        echoIfAllHeard(out);
      } else if (message instanceof Elected elected && leader == null) {
        out.explain(say -> "takes it, and passes the news on");
        decide(elected.id(), out);
        out.sendToAllBut(port, elected);
      } else {
        out.explain(
            say ->
                message instanceof Wave lesser
                    ? "ignores it: " + lesser.id() + " < caw = " + wave
                    : "ignores it: it knows the leader already");
      }
    }

    @Override
    public void describe(Variables variables, Notation say) {
      variables.set("caw", wave).set("parent", say.neighbour(parent)).set("rec", heard);
      super.describe(variables, say);
    }

    private void echoIfAllHeard(Outbox<Message> out) {
      if (heard == out.ports() && parent != NO_PARENT) {
        out.explain(
            say ->
                "has heard from all its neighbours, so it echoes to its parent, "
                    + say.neighbour(parent));
        out.send(parent, new Wave(wave));
      } else if (heard == out.ports()) {
        out.explain(say -> "its own wave has come back from all its neighbours");
        decide(self, out);
        out.sendToAll(new Elected(self));
      }
    }
  }

  public EchoElection() {
    super(
        "echo-election",
        "election: competing echo waves, over the real links of any network",
        Assumption.reliable());
  }

  @Override
  public Scenario read(Input input) {
    Network network = Network.of(Elections.electorate(input));
    List<Id> ids = Id.of(network.names());
    return seed -> Elections.observe(network, ids.stream().map(Member::new).toList());
  }
}
