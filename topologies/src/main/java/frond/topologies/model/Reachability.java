package frond.topologies.model;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Which nodes have a way to which, given that links may be one-way and hosts never forward. */
public final class Reachability {
  private final Topology topology;
  private final Components components;
  private final boolean twoWay;
  private final boolean hostsJoinNothing;

  public Reachability(Topology topology) {
    this.topology = topology;
    components = new Components(topology);
    twoWay =
        IntStream.range(0, topology.channelCount())
            .allMatch(channel -> topology.carries(channel) || !topology.isWorking(channel));
    hostsJoinNothing = !topology.hasHosts() || eachHostKeepsToOnePart();
  }

  /** Whether no host has links to parts that the switches alone do not join. */
  private boolean eachHostKeepsToOnePart() {
    Components parts =
        new Components(
            topology,
            channel ->
                !topology.isHost(topology.tail(channel))
                    && !topology.isHost(topology.head(channel)));
    int[] partOfHost = new int[topology.nodeCount()];
    Arrays.fill(partOfHost, -1);
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int node = topology.tail(channel);
      if (topology.isHost(node) && topology.isWorking(channel)) {
        int part = parts.of(topology.head(channel));
        if (partOfHost[node] >= 0 && partOfHost[node] != part) {
          return false;
        }
        partOfHost[node] = part;
      }
    }
    return true;
  }

  /** True if links are two-way and no way needs a host, so that components alone decide. */
  public boolean followsComponents() {
    return twoWay && hostsJoinNothing;
  }

  /** Accepts the nodes with a way to {@code destination}, itself included. At most one search. */
  public IntPredicate towards(int destination) {
    return followsComponents()
        ? componentOf(destination)
        : search(destination, channel -> topology.carries(topology.reverse(channel)))::get;
  }

  /** Accepts the nodes to which {@code source} has a way, itself included. At most one search. */
  public IntPredicate from(int source) {
    return followsComponents() ? componentOf(source) : search(source, topology::carries)::get;
  }

  private IntPredicate componentOf(int start) {
    int component = components.of(start);
    return node -> components.of(node) == component;
  }

  /** The ordered pairs of different endpoints that have a way. */
  public long joinedPairs() {
    return allPairs() - cutOff().pairs();
  }

  /** The other pairs, by their cause. Linear where {@link #followsComponents}. */
  public CutOff cutOff() {
    long[] sizes = new long[components.count()];
    Arrays.stream(topology.endpoints()).forEach(node -> sizes[components.of(node)]++);
    long connected = Arrays.stream(sizes).map(size -> size * (size - 1)).sum();
    long pastNoHost = hostsJoinNothing ? connected : pairsOver(topology::isWorking);
    long joined = twoWay ? pastNoHost : pairsOver(topology::carries);
    return new CutOff(allPairs() - connected, connected - pastNoHost, pastNoHost - joined);
  }

  private long allPairs() {
    long endpoints = topology.endpoints().length;
    return endpoints * (endpoints - 1);
  }

  private long pairsOver(IntPredicate open) {
    BitSet endpoints = new BitSet();
    Arrays.stream(topology.endpoints()).forEach(endpoints::set);
    BitSet left = (BitSet) endpoints.clone();
    long pairs = 0;
    for (int source = left.nextSetBit(0); source >= 0; source = left.nextSetBit(source + 1)) {
      BitSet reached = search(source, open);
      reached.and(endpoints);
      int sources = 1;
      if (!topology.isHost(source)) {
        // Switches that reach each other reach the same nodes.
        BitSet alike = search(source, channel -> open.test(topology.reverse(channel)));
        alike.and(reached);
        left.andNot(alike);
        sources = alike.cardinality();
      }
      pairs += sources * (reached.cardinality() - 1L);
    }
    return pairs;
  }

  private BitSet search(int start, IntPredicate open) {
    BitSet reached = new BitSet(topology.nodeCount());
    IntArrayList queue = IntArrayList.of(start);
    reached.set(start);
    for (int at = 0; at < queue.size(); at++) {
      int node = queue.getInt(at);
      for (int port = 0; port < topology.degree(node); port++) {
        int channel = topology.channel(node, port);
        int next = topology.head(channel);
        if (!reached.get(next) && open.test(channel)) {
          reached.set(next);
          if (!topology.isHost(next)) {
            queue.add(next);
          }
        }
      }
    }
    return reached;
  }
}
