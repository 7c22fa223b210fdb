package frond.controller.app.fabric;

import frond.plan.IntervalTable;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * For each set of ports in a plan, the port that each value of a flow's hash takes.
 *
 * <p>Open vSwitch computes the same hash in every switch. Where a select group has a power of two
 * of equal buckets, 256 at most, it takes the one that the hash's low bits name. So with buckets A,
 * B in two tiers, a flow that took A takes A again, and half the paths stay idle. Here each set
 * gets the fewest such slots at which the flows of any one choice of a set before or after it are
 * spread by its own weights: A, B in one tier and A, B, B, A in the next.
 *
 * <p>The slots are dealt one by one, each to the port that is furthest behind among the flows that
 * share the slot's other choices, as Pocock and Simon balance the arms of a trial.
 */
public final class HashSlots {
  private static final int HASHES = 256;

  /** How far a port may lie above its share before the slots are doubled. */
  private static final double TOLERANCE = 1.1;

  /** Few hash values cannot be independent of more patterns than this anyway. */
  private static final int MOST_RIVALS = 16;

  // Among many rivals, as on a torus, more slots than these gain little and fill the switches.
  private static final int ALWAYS_AFFORDABLE = 32;
  private static final int SLOTS_FOR_A_PATH = 4;

  /** One set at one switch. */
  private static final class Fork {
    final PortSet ports;
    final Set<Fork> before = new LinkedHashSet<>();
    final Set<Fork> after = new LinkedHashSet<>();
    IntList slots = IntList.of(); // places in the set

    Fork(PortSet ports) {
      this.ports = ports;
    }
  }

  private final Routes routes;
  private final Topology topology;
  private final List<Map<PortSet, Fork>> forks = new ArrayList<>(); // by node

  HashSlots(Routes routes) {
    this.routes = routes;
    topology = routes.topology();
    for (int node = 0; node < topology.nodeCount(); node++) {
      Map<PortSet, Fork> here = new LinkedHashMap<>();
      routes.table(node).groups().forEach(set -> here.put(set, new Fork(set)));
      forks.add(here);
    }
    if (routes.groups() > 0) {
      distinctTargets().forEach(this::linkTowards);
      forks.forEach(here -> here.values().forEach(HashSlots::deal));
    }
  }

  /** The port of each slot, for one of the groups of a node's table. */
  public IntStream ports(int node, PortSet set) {
    return Objects.requireNonNull(forks.get(node).get(set)).slots.intStream().map(set::port);
  }

  /** Of hosts with neighbouring labels at one switch, the first stands for all. */
  private IntStream distinctTargets() {
    return Arrays.stream(topology.endpoints())
        .filter(
            target -> {
              int label = routes.label(target);
              return label == 0
                  || home(routes.nodeWithLabel(label - 1)) != home(target)
                  || !topology.isHost(routes.nodeWithLabel(label - 1));
            });
  }

  private int home(int node) {
    return topology.isHost(node) && topology.degree(node) > 0 ? topology.neighbour(node, 0) : node;
  }

  private void linkTowards(int target) {
    int[] hops =
        IntStream.range(0, forks.size())
            .map(
                node ->
                    node == target || topology.isHost(node)
                        ? IntervalTable.NO_PORT
                        : routes.port(node, target))
            .toArray();
    @Nullable Fork[] at = new Fork[hops.length];
    Arrays.setAll(
        at,
        node ->
            IntervalTable.isGroup(hops[node])
                ? forks.get(node).get(routes.table(node).group(hops[node]))
                : null);
    for (int node = 0; node < hops.length; node++) {
      Fork fork = at[node];
      for (int place = 0; fork != null && place < fork.ports.size(); place++) {
        int next = topology.neighbour(node, fork.ports.port(place));
        // The tables of another component may circle, as no packet asks them.
        for (int steps = 0; hops[next] >= 0 && steps < hops.length; steps++) {
          next = topology.neighbour(next, hops[next]);
        }
        Fork later = at[next];
        if (later != null && fork.after.add(later)) {
          later.before.add(fork);
        }
      }
    }
  }

  private static void deal(Fork fork) {
    Stream<Fork> near = Stream.concat(fork.before.stream(), fork.after.stream());
    Stream<Fork> far =
        Stream.concat(
            fork.before.stream().flatMap(each -> each.before.stream()),
            fork.after.stream().flatMap(each -> each.after.stream()));
    // A pattern of one slot stands for all flows together.
    List<IntList> rivals =
        Stream.concat(
                Stream.of(IntList.of(0)),
                Stream.concat(near, far).map(each -> each.slots).filter(slots -> !slots.isEmpty()))
            .distinct()
            .limit(MOST_RIVALS)
            .toList();
    int widest = rivals.stream().flatMapToInt(IntList::intStream).max().orElse(0) + 1;
    int enough = Math.max(ALWAYS_AFFORDABLE, SLOTS_FOR_A_PATH * widest * fork.ports.size());
    double least = Double.POSITIVE_INFINITY;
    int fewest = Math.min(HASHES, 2 * Integer.highestOneBit(fork.ports.size() - 1));
    for (int count = fewest; count <= HASHES && least > TOLERANCE; count *= 2) {
      Deal deal = new Deal(fork.ports, rivals, count);
      if (deal.keepsToWeights() || count == HASHES) {
        if (deal.overload() < least) {
          least = deal.overload();
          fork.slots = deal.slots;
        }
        if (count >= enough) {
          return;
        }
      }
    }
  }

  /** One try, with so many slots. */
  private static final class Deal {
    final IntList slots = new IntArrayList();
    private final double[] shares;
    private final List<IntList> rivals;
    private final int[][][] taken; // hash values, by rival, its choice and ours

    Deal(PortSet ports, List<IntList> rivals, int count) {
      this.rivals = rivals;
      double total = IntStream.range(0, ports.size()).mapToLong(ports::weight).sum();
      shares =
          IntStream.range(0, ports.size()).mapToDouble(at -> ports.weight(at) / total).toArray();
      taken =
          rivals.stream()
              .map(rival -> new int[1 + rival.intStream().max().orElse(0)][shares.length])
              .toArray(int[][][]::new);
      for (int slot = 0; slot < count; slot++) {
        dealSlot(slot, count);
      }
    }

    /** Picks the place that adds least to the sum of each count's square over its share. */
    private void dealSlot(int slot, int count) {
      double[] costs = new double[shares.length];
      for (int rival = 0; rival < taken.length; rival++) {
        IntList theirs = rivals.get(rival);
        int span = Math.max(count, theirs.size());
        double hashes = (double) HASHES / span;
        int[] met = new int[taken[rival].length];
        for (int hash = slot; hash < span; hash += count) {
          int choice = theirs.getInt(hash % theirs.size());
          double added = (met[choice]++ + 0.5) * hashes;
          for (int place = 0; place < shares.length; place++) {
            costs[place] += taken[rival].length * hashes * (taken[rival][choice][place] + added);
          }
        }
      }
      int best = 0;
      for (int place = 1; place < shares.length; place++) {
        best = costs[place] / shares[place] < costs[best] / shares[best] ? place : best;
      }
      slots.add(best);
      for (int rival = 0; rival < taken.length; rival++) {
        IntList theirs = rivals.get(rival);
        for (int hash = slot; hash < HASHES; hash += count) {
          taken[rival][theirs.getInt(hash % theirs.size())][best]++;
        }
      }
    }

    /** Whether, of all flows together, each port gets some and none too many. */
    boolean keepsToWeights() {
      int[] counts = taken[0][0];
      return IntStream.range(0, counts.length)
          .allMatch(
              place -> counts[place] > 0 && counts[place] <= TOLERANCE * HASHES * shares[place]);
    }

    /** The most that a port gets of the flows of a rival's choice, over what it should. */
    double overload() {
      double most = 0;
      for (int[][] byChoice : taken) {
        for (int[] counts : byChoice) {
          int all = Math.max(1, Arrays.stream(counts).sum());
          for (int place = 0; place < shares.length; place++) {
            most = Math.max(most, counts[place] / (all * shares[place]));
          }
        }
      }
      return most;
    }
  }
}
