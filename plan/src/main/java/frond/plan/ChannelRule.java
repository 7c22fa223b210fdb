package frond.plan;

/** The rule of tree or depth-first labelling that gave a channel its label. */
public enum ChannelRule {
  /** Rule a: a link outside the tree gets its far end's label. */
  FROND,
  /** Rule b: the channel to a child gets the child's label. */
  CHILD,
  /** Rule c: the channel to the parent gets the first label past the node's subtree. */
  PARENT,
  /** Rule d: it gets the parent's own label where rule c would clash with a frond to the root. */
  PARENT_OWN_LABEL
}
