package frond.plan;

import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A label and a table for every node. The labels are the numbers from 0 up to the node count. A
 * node takes a packet for its own label, and looks up any other in its table.
 *
 * <p>Tables answer only for the endpoints that a node can reach. An interval may span any other
 * label, such as the node's own or one in another component, since no packet asks for it.
 */
public final class Routes {
  private final Topology topology;
  private final int[] labels;
  private final int[] nodesByLabel;
  private final IntervalTable[] tables;
  private final @Nullable ChannelRule[] rules; // by channel; empty unless a tree gave the labels

  /** Both arguments are indexed by node. */
  public Routes(Topology topology, int[] labels, List<IntervalTable> tables) {
    this(topology, labels, tables, new ChannelRule[0]);
  }

  /** As above, with the rule that labelled each channel, or null for a channel without a label. */
  public Routes(
      Topology topology, int[] labels, List<IntervalTable> tables, @Nullable ChannelRule[] rules) {
    if (labels.length != topology.nodeCount() || tables.size() != labels.length) {
      throw new IllegalArgumentException("every node needs one label and one table");
    }
    this.topology = topology;
    this.labels = labels.clone();
    this.tables = tables.toArray(IntervalTable[]::new);
    this.rules = rules.clone();
    nodesByLabel = new int[labels.length];
    Arrays.fill(nodesByLabel, -1);
    for (int node = 0; node < labels.length; node++) {
      if (nodesByLabel[labels[node]] >= 0) {
        throw new IllegalArgumentException("two nodes have the label " + labels[node]);
      }
      nodesByLabel[labels[node]] = node;
    }
  }

  public Topology topology() {
    return topology;
  }

  public int label(int node) {
    return labels[node];
  }

  public int nodeWithLabel(int label) {
    return nodesByLabel[label];
  }

  public IntervalTable table(int node) {
    return tables[node];
  }

  /** A node's {@linkplain IntervalTable next hop} towards another: a port, unless it has groups. */
  public int port(int node, int destination) {
    return tables[node].lookup(labels[destination]);
  }

  /** Whether a channel is among those by which its tail sends to a destination. */
  public boolean offers(int channel, int destination) {
    int node = topology.tail(channel);
    return tables[node].offers(port(node, destination), topology.portOut(channel));
  }

  /** Adds to some nodes all whose packets for a destination may come to them, and lists both. */
  public IntArrayList addUpstream(BitSet nodes, int destination) {
    IntArrayList list = new IntArrayList();
    for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
      list.add(node);
    }
    for (int at = 0; at < list.size(); at++) {
      int node = list.getInt(at);
      for (int port = 0; port < topology.degree(node); port++) {
        int channel = topology.channel(node, port);
        int before = topology.head(channel);
        if (before != destination
            && !nodes.get(before)
            && offers(topology.reverse(channel), destination)) {
          nodes.set(before);
          list.add(before);
        }
      }
    }
    return list;
  }

  /** Why a channel has its label, where a tree gave the labels. */
  public Optional<ChannelRule> rule(int channel) {
    return Optional.ofNullable(channel < rules.length ? rules[channel] : null);
  }

  /** All nodes' entries, added up. */
  public long entries() {
    return Arrays.stream(tables).mapToLong(IntervalTable::entryCount).sum();
  }

  /** The fullest node's entries. */
  public int maxEntries() {
    return Arrays.stream(tables).mapToInt(IntervalTable::entryCount).max().orElse(0);
  }

  /** All nodes' groups, added up. */
  public long groups() {
    return Arrays.stream(tables).mapToLong(table -> table.groups().size()).sum();
  }

  /** The same labels and tables on a network with the same nodes and ports. */
  public Routes on(Topology other) {
    return other == topology ? this : new Routes(other, labels, Arrays.asList(tables), rules);
  }

  /** The same labels and channel rules with other tables. */
  public Routes withTables(List<IntervalTable> others) {
    return new Routes(topology, labels, others, rules);
  }

  /** The labels by node, as a fresh array. */
  public int[] labels() {
    return labels.clone();
  }
}
