package frond.protocols.wave;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Scenario;
import frond.protocols.runtime.Outbox;
import frond.protocols.setup.Rooted;

/**
 * Tarry (1895): one token walks every link once in each direction. A node never sends it by the
 * same port twice, and sends it to its parent only when no other port is left.
 */
@AutoService(Algorithm.class)
public final class Tarry extends Algorithm {
  private record Token() {}

  private static final class Member extends TreeNode<Token> {
    private int nextPort;

    Member(boolean root) {
      super(root);
    }

    @Override
    public void start(Outbox<Token> out) {
      if (root) {
        passOn(out);
      }
    }

    @Override
    public void receive(int port, Token token, Outbox<Token> out) {
      if (!isReached()) {
        parent = port;
        out.note(() -> "is visited");
      }
      passOn(out);
    }

    private void passOn(Outbox<Token> out) {
      if (nextPort == parent) {
        nextPort++;
      }
      if (nextPort < out.ports()) {
        out.send(nextPort++, new Token());
      } else {
        finished = true;
        if (!root) {
          out.send(parent, new Token());
        }
      }
    }
  }

  public Tarry() {
    super(
        "tarry",
        "traversal: one token walks every link both ways",
        Assumption.reliable(),
        Rooted.ROOT);
  }

  @Override
  public Scenario read(Input input) {
    return WaveObserver.overAllLinks(Rooted.read(input), Member::new);
  }
}
