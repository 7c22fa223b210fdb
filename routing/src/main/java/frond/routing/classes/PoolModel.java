package frond.routing.classes;

import frond.plan.request.BufferModel;
import frond.topologies.model.Topology;

/**
 * Sees a route as the string of buffer pools that it passes: its channels or its nodes. What
 * belongs to a host, or is fed by one, lies on no cycle and is left out.
 */
record PoolModel(Topology topology, BufferModel buffers) {
  static final int NONE = -1;

  boolean byLink() {
    return buffers == BufferModel.LINK;
  }

  int count() {
    return byLink() ? topology.channelCount() : topology.nodeCount();
  }

  /** The pool at the far end of a channel, or {@link #NONE}. */
  int after(int channel) {
    if (topology.isHost(topology.head(channel))) {
      return NONE;
    }
    if (byLink()) {
      return topology.isHost(topology.tail(channel)) ? NONE : channel;
    }
    return topology.head(channel);
  }

  /** The pool that stands for a node's hop in a route: the channel's, or the node's own. */
  int left(int node, int channel) {
    return byLink() ? after(channel) : at(node);
  }

  /** The pool that holds a node's own packets, or {@link #NONE}. */
  int at(int node) {
    return byLink() || topology.isHost(node) ? NONE : node;
  }
}
