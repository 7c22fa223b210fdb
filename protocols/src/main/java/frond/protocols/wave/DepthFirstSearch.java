package frond.protocols.wave;

import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import frond.topologies.model.Topology;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

/**
 * Depth-first search by one token, which hands out labels in preorder. A node tries its ports in
 * order, and a node that has a label already sends the token straight back. Each node learns its
 * own label, where its subtree's labels end, and its neighbours' labels, in two messages a link.
 */
public final class DepthFirstSearch extends TreeNode<DepthFirstSearch.Message> {
  /** In place of a label that is not known. */
  public static final int NO_LABEL = -1;

  /** The token: it names its sender's label and the next free one. */
  public sealed interface Message {}

  record Forward(int sender, int free) implements Message {}

  record Back(int sender, int free, boolean child) implements Message {}

  private final BitSet untried = new BitSet();
  private final BitSet children = new BitSet();
  private final int[] neighbourLabels;
  private int label = NO_LABEL;
  private int end;

  /** The node at {@code node}, which tries only the channels that are accepted. */
  public DepthFirstSearch(Topology topology, int node, boolean root, IntPredicate usable) {
    super(root);
    neighbourLabels = new int[topology.degree(node)];
    Arrays.fill(neighbourLabels, NO_LABEL);
    for (int port = 0; port < neighbourLabels.length; port++) {
      untried.set(port, usable.test(topology.channel(node, port)));
    }
  }

  /**
   * The channels that interval labelling may follow: those of links that go both ways, and none out
   * of a host, except that a host at the root takes its first.
   */
  public static IntPredicate labellingChannels(Topology topology, int root) {
    IntPredicate twoWay = ch -> topology.carries(ch) && topology.carries(topology.reverse(ch));
    int port = 0;
    while (port < topology.degree(root) && !twoWay.test(topology.channel(root, port))) {
      port++;
    }
    int rootsFirst = port < topology.degree(root) ? topology.channel(root, port) : -1;
    return twoWay.and(ch -> ch == rootsFirst || !topology.isHost(topology.tail(ch)));
  }

  @Override
  public void start(Outbox<Message> out) {
    if (root) {
      out.explain(say -> "is the root");
      takeLabel(0, out);
    }
  }

  @Override
  public void receive(int port, Message message, Outbox<Message> out) {
    if (message instanceof Forward forward) {
      neighbourLabels[port] = forward.sender();
      untried.clear(port);
      if (isReached()) {
        out.explain(say -> "sends it straight back: it has the label " + label + " already");
        out.send(port, new Back(label, forward.free(), false));
      } else {
        out.explain(
            say ->
                "takes it: this is its first visit, so " + say.neighbour(port) + " is its parent");
        parent = port;
        takeLabel(forward.free(), out);
      }
    } else if (message instanceof Back back) {
      out.explain(
          say ->
              say.neighbour(port)
                  + (back.child()
                      ? " is its child, and has labelled its subtree"
                      : " had a label already, so that link is a frond"));
      neighbourLabels[port] = back.sender();
      children.set(port, back.child());
      search(back.free(), out);
    }
  }

  private void takeLabel(int free, Outbox<Message> out) {
    label = free;
    out.note(() -> "takes label " + free);
    search(free + 1, out);
  }

  private void search(int free, Outbox<Message> out) {
    int port = untried.nextSetBit(0);
    if (port >= 0) {
      untried.clear(port);
      out.send(port, new Forward(label, free));
      return;
    }
    out.explain(
        say ->
            root
                ? "has tried all its links, so the search has ended"
                : "has tried all its links, so it returns the token to its parent");
    end = free;
    finished = true;
    if (!root) {
      out.send(parent, new Back(label, free, true));
    }
  }

  @Override
  public void describe(Variables variables, Notation say) {
    super.describe(variables, say);
    variables
        .set("label", label == NO_LABEL ? null : label)
        .set("subtree", finished ? "[" + label + ", " + end + ")" : null)
        .set("children", say.neighbours(children.stream()));
  }

  public int label() {
    return label;
  }

  /** The first label past this node's subtree. */
  public int subtreeEnd() {
    return end;
  }

  /** The label beyond a port, or {@link #NO_LABEL} if the token never took that link. */
  public int neighbourLabel(int port) {
    return neighbourLabels[port];
  }

  public boolean leadsToChild(int port) {
    return children.get(port);
  }
}
