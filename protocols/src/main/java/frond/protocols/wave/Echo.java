package frond.protocols.wave;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Scenario;
import frond.protocols.runtime.Network;
import frond.protocols.runtime.Outbox;
import frond.protocols.setup.Rooted;
import java.util.List;

/**
 * Echo (Chang, 1982): a wave floods the network. A node's parent is whoever reaches it first, and
 * it answers its parent once it has heard from all its neighbours.
 */
@AutoService(Algorithm.class)
public final class Echo extends Algorithm {
  /** The only message. */
  public record Token() {}

  /** One node. */
  public static final class Member extends TreeNode<Token> {
    private static final Token TOKEN = new Token();

    private int heard;

    public Member(boolean root) {
      super(root);
    }

    @Override
    public void start(Outbox<Token> out) {
      if (root) {
        out.sendToAll(TOKEN);
        finished = out.ports() == 0;
      }
    }

    @Override
    public void receive(int port, Token token, Outbox<Token> out) {
      if (!isReached()) {
        parent = port;
        out.sendToAllBut(parent, TOKEN);
      }
      if (++heard == out.ports()) {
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
    Rooted start = Rooted.read(input);
    Network network = Network.of(start.topology());
    return seed -> {
      List<Member> nodes = network.nodes().mapToObj(n -> new Member(n == start.root())).toList();
      return WaveObserver.observeOverAllLinks(network, nodes, start.root());
    };
  }
}
