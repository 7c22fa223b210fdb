package frond.protocols.wave;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Scenario;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import frond.protocols.setup.Rooted;

/**
 * Echo (Chang, 1982): a wave floods the network. A node's parent is whoever reaches it first, and
 * it answers its parent once it has heard from all its neighbours.
 */
@AutoService(Algorithm.class)
public final class Echo extends Algorithm {
  private record Token() {}

  private static final class Member extends TreeNode<Token> {
    private static final Token TOKEN = new Token();

    private int heard;

    Member(boolean root) {
      super(root);
    }

    @Override
    public void start(Outbox<Token> out) {
      if (root) {
        out.explain(say -> "is the root, so it starts the wave");
        out.sendToAll(TOKEN);
        finished = out.ports() == 0;
      }
    }

    @Override
    public void describe(Variables variables, Notation say) {
      super.describe(variables, say);
      variables.set("rec", heard);
    }

    @Override
    public void receive(int port, Token token, Outbox<Token> out) {
      if (!isReached()) {
        out.explain(
            say -> "takes it: it is the first, so " + say.neighbour(port) + " is its parent");
        parent = port;
        out.sendToAllBut(parent, TOKEN);
      } else {
        out.explain(say -> "only counts it: the wave has reached it already");
      }
      if (++heard == out.ports()) {
        out.explain(
            say ->
                "has heard from all its neighbours, so "
                    + (root ? "the wave has ended" : "it echoes to its parent"));
        finished = true;
        if (!root) {
          out.send(parent, TOKEN);
        }
      }
    }
  }

  public Echo() {
    super("echo", "spanning tree: a flood and its echo", Assumption.reliable(), Rooted.ROOT);
  }

  @Override
  public Scenario read(Input input) {
    return WaveObserver.overAllLinks(Rooted.read(input), Member::new);
  }
}
