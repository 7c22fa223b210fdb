package frond.emulator.hardware;

/**
 * How a node picks among the ports that its table offers. It picks once, as the packet arrives, and
 * the packet then waits in that port's queue whatever happens at the others.
 */
public enum Spread {
  /** By a hash of the flow and the node, in proportion to the weights: a flow keeps to one path. */
  FLOW,
  /** Each destination's packets take the ports in turn, in proportion to the weights. */
  PACKET,
  /** The port with the shortest queue for its weight; those nearly equal take turns. */
  ADAPTIVE
}
