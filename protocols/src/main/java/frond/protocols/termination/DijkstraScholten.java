package frond.protocols.termination;

import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;

/**
 * Dijkstra–Scholten (1980): the end of a computation that spreads from one initiator. Every basic
 * message is answered by one signal. A node holds back the signal for the message that woke it
 * until it is passive and has had all its own signals, so the busy nodes hang in a tree. An inner
 * process is started when the first message reaches it.
 */
public final class DijkstraScholten<M> extends Detector<M> {
  private static final int NOT_IN_TREE = -1;

  private record Signal<M>() implements Envelope<M> {}

  private final Signal<M> signal = new Signal<>();
  private boolean started;
  private int parent = NOT_IN_TREE;
  private long deficit; // basic messages sent and not yet answered

  public DijkstraScholten(Actor<M> inner, boolean initiator) {
    super(inner, initiator);
  }

  @Override
  public void start(Outbox<Envelope<M>> out) {
    if (initiator) {
      wake(out);
      advance(out);
    }
  }

  @Override
  public void receive(int port, Envelope<M> envelope, Outbox<Envelope<M>> out) {
    if (envelope instanceof Basic<M> basic) {
      if (initiator || parent != NOT_IN_TREE) {
        out.explain(say -> "signals at once: it is in the tree already");
        out.send(port, signal);
      } else {
        out.explain(
            say -> "joins the tree under " + say.neighbour(port) + ", and holds that signal back");
        parent = port;
      }
      wake(out);
      inner.receive(port, basic.message(), watched(out));
    } else {
      out.explain(say -> "counts it: deficit falls from " + deficit + " to " + (deficit - 1));
      deficit--;
    }
    advance(out);
  }

  private void wake(Outbox<Envelope<M>> out) {
    if (!started) {
      started = true;
      inner.start(watched(out));
    }
  }

  @Override
  void countSend() {
    deficit++;
  }

  @Override
  void advance(Outbox<Envelope<M>> out) {
    if (!isPassive() || deficit > 0) {
      return;
    }
    if (initiator) {
      out.explain(say -> "is the root, passive, and has deficit = 0");
      announce(out);
    } else if (parent != NOT_IN_TREE) {
      out.explain(say -> "is passive with deficit = 0, so it leaves the tree");
      out.send(parent, signal);
      parent = NOT_IN_TREE;
    }
  }

  @Override
  public void describe(Variables variables, Notation say) {
    super.describe(variables, say);
    variables.set("parent", say.neighbour(parent)).set("deficit", deficit);
  }
}
