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
import java.util.stream.IntStream;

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
        out.explain(say -> "this is its first visit, so " + say.neighbour(port) + " is its parent");
        parent = port;
        out.note(() -> "is visited");
      }
      passOn(out);
    }

    @Override
    public void describe(Variables variables, Notation say) {
      super.describe(variables, say);
      variables.set(
          "used", say.neighbours(IntStream.range(0, nextPort).filter(port -> port != parent)));
    }

    private void passOn(Outbox<Token> out) {
      if (nextPort == parent) {
        nextPort++;
      }
      if (nextPort < out.ports()) {
        out.explain(say -> "has not yet used its link to " + say.neighbour(nextPort));
        out.send(nextPort++, new Token());
      } else {
        out.explain(
            say ->
                root
                    ? "has used all its links, so the walk has ended"
                    : "has used all other links, so it returns the token to its parent");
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
