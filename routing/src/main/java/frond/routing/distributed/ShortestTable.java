package frond.routing.distributed;

import frond.plan.IntervalTable;
import frond.plan.IntervalTable.Entry;
import frond.protocols.paths.Lengths;
import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Outbox;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The last stage at one node. Neighbours swap their distances, in a flood from the root, and so
 * each learns all its equally short ports. Among those it picks the ones that make its table small.
 */
final class ShortestTable implements Actor<ShortestTable.Row> {
  /** The sender's distances by label. A host's are of no use but for its own label. */
  record Row(int label, boolean forwards, LongList distances) {
    long lengthTo(int destination) {
      return forwards || destination == label ? distances.getLong(destination) : Lengths.INFINITE;
    }
  }

  private final Row own;
  private final long[] weights;
  private final Row[] neighbours;
  private boolean sent;

  /** The weights are by port, {@link Lengths#INFINITE} where no edge goes out. */
  ShortestTable(Row own, long[] weights) {
    this.own = own;
    this.weights = weights;
    neighbours = new Row[weights.length];
  }

  @Override
  public void start(Outbox<Row> out) {
    if (own.label() == 0) {
      sendOnce(out);
    }
  }

  @Override
  public void receive(int port, Row row, Outbox<Row> out) {
    neighbours[port] = row;
    sendOnce(out);
  }

  private void sendOnce(Outbox<Row> out) {
    if (!sent) {
      sent = true;
      out.sendToAll(own);
    }
  }

  /**
   * An entry for each destination. Labels are shifted by {@code offset}, on a circle of {@code
   * all}.
   */
  IntervalTable perDestination(BitSet destinations, int offset, int all) {
    return IntervalTable.of(
        Arrays.stream(reachable(destinations))
            .mapToObj(
                to -> new Entry(offset + to, (offset + to + 1) % all, ports(to).nextSetBit(0)))
            .toList());
  }

  /** Goes round from the node's own label, and makes each interval as long as it can be. */
  IntervalTable intervals(BitSet destinations, int offset) {
    List<Integer> starts = new ArrayList<>();
    List<BitSet> choices = new ArrayList<>();
    for (int to : reachable(destinations)) {
      BitSet ports = ports(to);
      if (!choices.isEmpty() && choices.get(choices.size() - 1).intersects(ports)) {
        choices.get(choices.size() - 1).and(ports);
      } else {
        starts.add(offset + to);
        choices.add(ports);
      }
    }
    if (choices.size() > 1 && choices.get(choices.size() - 1).intersects(choices.get(0))) {
      starts.remove(0);
      BitSet first = choices.remove(0);
      choices.get(choices.size() - 1).and(first);
    }
    return IntervalTable.of(
        IntStream.range(0, starts.size())
            .mapToObj(
                at ->
                    new Entry(
                        starts.get(at),
                        starts.get((at + 1) % starts.size()),
                        anyOf(choices.get(at), at)))
            .toList());
  }

  /** Taking equal ports in turn keeps all nodes from loading the same one. */
  private int anyOf(BitSet ports, int turn) {
    return ports.stream().toArray()[(own.label() + turn) % ports.cardinality()];
  }

  /** The destinations to which there is a way, from the node's own label round. */
  private int[] reachable(BitSet destinations) {
    int labels = own.distances().size();
    return IntStream.range(1, labels)
        .map(step -> (own.label() + step) % labels)
        .filter(to -> destinations.get(to) && own.distances().getLong(to) != Lengths.INFINITE)
        .toArray();
  }

  private BitSet ports(int destination) {
    BitSet shortest = new BitSet();
    for (int port = 0; port < weights.length; port++) {
      long rest = own.distances().getLong(destination) - weights[port];
      shortest.set(port, neighbours[port].lengthTo(destination) == rest);
    }
    return shortest;
  }
}
