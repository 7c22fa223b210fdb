package frond.routing.distributed;

import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Outbox;
import frond.protocols.wave.DepthFirstSearch;
import frond.protocols.wave.TreeNode;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * A wave up the depth-first tree and down again. It tells every node how many labels there are, and
 * which nodes raised a hand. Since it passes a node only when that is ready, it is a barrier too.
 */
final class Census implements Actor<Census.Count> {
  record Count(int labels, BitSet hands) {}

  private final DepthFirstSearch place;
  private final BitSet hands = new BitSet();
  private int childrenMissing;
  private Count total;

  Census(DepthFirstSearch place, boolean raisesHand) {
    this.place = place;
    hands.set(place.label(), raisesHand);
    total = new Count(place.subtreeEnd(), hands);
  }

  @Override
  public void start(Outbox<Count> out) {
    childrenMissing = (int) children(out).count();
    reportIfReady(out);
  }

  @Override
  public void receive(int port, Count count, Outbox<Count> out) {
    if (port == place.parentPort()) {
      announce(count, out);
    } else {
      hands.or(count.hands());
      childrenMissing--;
      reportIfReady(out);
    }
  }

  private void reportIfReady(Outbox<Count> out) {
    if (childrenMissing == 0 && place.parentPort() == TreeNode.NO_PARENT) {
      announce(total, out);
    } else if (childrenMissing == 0) {
      out.send(place.parentPort(), total);
    }
  }

  private void announce(Count count, Outbox<Count> out) {
    total = count;
    children(out).forEach(child -> out.send(child, count));
  }

  private IntStream children(Outbox<Count> out) {
    return IntStream.range(0, out.ports()).filter(place::leadsToChild);
  }

  Count total() {
    return total;
  }
}
