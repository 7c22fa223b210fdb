package frond.plan.verify;

import frond.plan.HostGroups;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.verify.Moves.Arrival;
import frond.plan.verify.Moves.State;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The packets that depend on one port: for each node, the labels for which it offers some packet no
 * other choice. One walk of the intact plan finds them, and a failure concerns no others.
 */
final class Exposure {
  /** A packet with this label would go from one arrival to the other, but for the link between. */
  record Crossing(Arrival from, Arrival to, int label) {}

  private static final BitSet NO_LABELS = new BitSet();

  private final Topology topology;
  private final HostGroups groups;
  private final Moves moves;
  private final @Nullable BitSet[] labelsByNode;
  private final Long2ObjectMap<List<Crossing>> crossingsByLink = new Long2ObjectOpenHashMap<>();

  /**
   * Walks the plan.
   *
   * @param listed accepts the links whose {@link #crossings} will be asked for; if there are none,
   *     the plan may have any classes under which its packets take the same paths
   */
  Exposure(Plan plan, IntPredicate listed, Progress progress) {
    topology = plan.topology();
    groups = HostGroups.of(plan);
    labelsByNode = new BitSet[topology.nodeCount()];
    List<Notes> all = new ArrayList<>();
    moves =
        Verifier.moves(
            plan,
            groups,
            progress,
            () -> {
              all.add(new Notes(plan, listed));
              return all.get(all.size() - 1);
            });
    all.forEach(this::add);
  }

  private void add(Notes notes) {
    for (int node = 0; node < labelsByNode.length; node++) {
      BitSet own = notes.labelsByNode[node];
      if (own != null) {
        own.or(labelsAt(node));
        labelsByNode[node] = own;
      }
    }
    for (Crossing crossing : notes.crossings.values()) {
      crossingsByLink
          .computeIfAbsent(topology.linkOf(crossing.to().channel()), link -> new ArrayList<>())
          .add(crossing);
    }
  }

  /** The sources and destinations here are their leaders. */
  HostGroups groups() {
    return groups;
  }

  Moves moves() {
    return moves;
  }

  /** Not to be changed. It is empty at a node with one link, which has no way round. */
  BitSet labelsAt(int node) {
    return Objects.requireNonNullElse(labelsByNode[node], NO_LABELS);
  }

  /** At least one, with the lowest label, for each arrival before the link and each backup port. */
  List<Crossing> crossings(int link) {
    return crossingsByLink.getOrDefault(link, List.of());
  }

  /** One thread's share. Labels come to it in ascending order. */
  private static final class Notes implements DeliveryWalk.Visitor {
    private final Plan plan;
    private final IntPredicate listed;
    private final @Nullable BitSet[] labelsByNode;
    private final Long2ObjectMap<Crossing> crossings = new Long2ObjectOpenHashMap<>();
    private final int[] intervals; // by node: where its backup table was last read
    private long[] lastKeys = new long[0]; // by state; it spares most lookups of crossings

    Notes(Plan plan, IntPredicate listed) {
      this.plan = plan;
      this.listed = listed;
      labelsByNode = new BitSet[plan.topology().nodeCount()];
      intervals = new int[labelsByNode.length];
    }

    @Override
    public void onlyChoice(State from, State to, int label) {
      Topology topology = plan.topology();
      int degree = topology.degree(from.node);
      if (degree == 1) {
        return;
      }
      BitSet labels = labelsByNode[from.node];
      if (labels == null) {
        labels = new BitSet();
        labelsByNode[from.node] = labels;
      }
      labels.set(label);
      if (listed.test(topology.linkOf(to.arrival.channel()))) {
        IntervalTable table = plan.backups().table(from.node);
        intervals[from.node] = table.intervalOf(label, intervals[from.node]);
        int backup = table.hopOf(intervals[from.node]);
        if (backup != IntervalTable.NO_PORT) {
          long ports = (long) topology.portOut(to.arrival.channel()) * degree + backup;
          note(from, to, label, 1 + ports * Integer.MAX_VALUE + from.id);
        }
      }
    }

    private void note(State from, State to, int label, long key) {
      if (from.id >= lastKeys.length) {
        lastKeys = Arrays.copyOf(lastKeys, 2 * from.id + 1);
      }
      if (lastKeys[from.id] != key && !crossings.containsKey(key)) {
        crossings.put(key, new Crossing(from.arrival, to.arrival, label));
      }
      lastKeys[from.id] = key;
    }
  }
}
