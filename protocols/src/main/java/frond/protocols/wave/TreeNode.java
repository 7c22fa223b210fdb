package frond.protocols.wave;

import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Variables;

/** A process in a wave that one root starts, and that leaves a tree behind. */
public abstract class TreeNode<M> implements Actor<M> {
  /** The parent port of the root, and of a node that the wave has not reached. */
  public static final int NO_PARENT = -1;

  final boolean root;
  int parent = NO_PARENT;
  boolean finished;

  TreeNode(boolean root) {
    this.root = root;
  }

  @Override
  public void describe(Variables variables, Notation say) {
    variables.set("parent", say.neighbour(parent)).set("done", finished);
  }

  public final int parentPort() {
    return parent;
  }

  /** Whether this node has done its share. At the root, that ends the wave. */
  public final boolean isFinished() {
    return finished;
  }

  final boolean isReached() {
    return root || parent != NO_PARENT;
  }
}
