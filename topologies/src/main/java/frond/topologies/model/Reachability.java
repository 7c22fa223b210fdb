package frond.topologies.model;

import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Which nodes have a way to which, given that links may be one-way and hosts never forward. */
public final class Reachability {
  private final Topology topology;
  private final Components components;
  private final boolean byComponent;

  public Reachability(Topology topology) {
    this.topology = topology;
    components = new Components(topology);
    byComponent =
        IntStream.range(0, topology.channelCount()).allMatch(topology::carries)
            && IntStream.range(0, topology.nodeCount())
                .noneMatch(node -> topology.isHost(node) && topology.degree(node) > 1);
  }

  /** True if links are two-way and no host has two, so that components alone decide. */
  public boolean followsComponents() {
    return byComponent;
  }

  /** Accepts the nodes with a way to {@code destination}, itself included. At most one search. */
  public IntPredicate towards(int destination) {
    return from(destination, true);
  }

  /** Accepts the nodes to which {@code source} has a way, itself included. At most one search. */
  public IntPredicate from(int source) {
    return from(source, false);
  }

  private IntPredicate from(int start, boolean backwards) {
    if (byComponent) {
      int component = components.of(start);
      return node -> components.of(node) == component;
    }
    BitSet reached = new BitSet(topology.nodeCount());
    int[] queue = new int[topology.nodeCount()];
    reached.set(start);
    queue[0] = start;
    int size = 1;
    for (int at = 0; at < size; at++) {
      for (int port = 0; port < topology.degree(queue[at]); port++) {
        int channel = topology.channel(queue[at], port);
        int next = topology.head(channel);
        if (!reached.get(next)
            && topology.carries(backwards ? topology.reverse(channel) : channel)) {
          reached.set(next);
          if (!topology.isHost(next)) {
            queue[size++] = next;
          }
        }
      }
    }
    return reached::get;
  }
}
