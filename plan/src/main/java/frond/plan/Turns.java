package frond.plan;

import frond.plan.request.ClassScheme;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A packet starts in class 0 and keeps its class, except at the listed turns. */
public final class Turns implements ClassRule {
  /** In a {@link Turn}, stands for every port in, and for a packet's source too. */
  public static final int ANY_PORT = -2;

  /**
   * At {@code node}, a packet of class {@code current} that goes from {@code portIn} to {@code
   * portOut} takes class {@code next}. One that names the port in wins over {@link #ANY_PORT}.
   */
  public record Turn(int node, int portIn, int portOut, int current, int next) {}

  private static final int PORT_BITS = 21;
  private static final int UNLISTED = -1;

  private final List<Turn> turns;
  private final Long2IntOpenHashMap[] nextByNode; // null for a node that has no turn
  private final int count;

  public Turns(List<Turn> turns) {
    this.turns =
        turns.stream()
            .sorted(
                Comparator.comparingInt(Turn::node)
                    .thenComparingInt(Turn::portOut)
                    .thenComparingInt(Turn::portIn)
                    .thenComparingInt(Turn::current))
            .toList();
    count = 1 + turns.stream().mapToInt(Turn::next).max().orElse(0);
    nextByNode = new Long2IntOpenHashMap[1 + turns.stream().mapToInt(Turn::node).max().orElse(-1)];
    for (Turn turn : turns) {
      if (nextByNode[turn.node()] == null) {
        nextByNode[turn.node()] = new Long2IntOpenHashMap();
        nextByNode[turn.node()].defaultReturnValue(UNLISTED);
      }
      long key = key(turn.portIn(), turn.portOut(), turn.current());
      if (nextByNode[turn.node()].put(key, turn.next()) != UNLISTED) {
        throw new IllegalArgumentException("a turn is listed twice");
      }
    }
    // A regular network has few kinds of node, and their maps then stay in the cache.
    Map<Long2IntOpenHashMap, Long2IntOpenHashMap> shared = new HashMap<>();
    Arrays.setAll(nextByNode, node -> shared.computeIfAbsent(nextByNode[node], same -> same));
  }

  private static long key(int portIn, int portOut, int current) {
    return ((long) current << (2 * PORT_BITS))
        | ((long) portOut << PORT_BITS)
        | (portIn - ANY_PORT);
  }

  /** The same rule with every class higher by so many, from a packet's first hop on. */
  public Turns raisedBy(int offset, Topology topology) {
    List<Turn> raised = new ArrayList<>();
    turns.forEach(
        turn ->
            raised.add(
                new Turn(
                    turn.node(),
                    turn.portIn(),
                    turn.portOut(),
                    turn.current() + offset,
                    turn.next() + offset)));
    for (int source : topology.endpoints()) {
      for (int port = 0; port < topology.degree(source); port++) {
        raised.add(
            new Turn(
                source,
                Forwarder.SOURCE,
                port,
                0,
                offset + nextTag(source, Forwarder.SOURCE, port, 0)));
      }
    }
    return new Turns(raised);
  }

  /** The turns in order of node, port out, port in and class. */
  public List<Turn> turns() {
    return turns;
  }

  @Override
  public ClassScheme scheme() {
    return ClassScheme.FEWEST;
  }

  @Override
  public int count() {
    return count;
  }

  @Override
  public int nextTag(int node, int portIn, int portOut, int current) {
    Long2IntOpenHashMap listed = node < nextByNode.length ? nextByNode[node] : null;
    if (listed == null) {
      return current;
    }
    int next = listed.get(key(portIn, portOut, current));
    return next != UNLISTED ? next : listed.getOrDefault(key(ANY_PORT, portOut, current), current);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Turns that && turns.equals(that.turns);
  }

  @Override
  public int hashCode() {
    return turns.hashCode();
  }
}
