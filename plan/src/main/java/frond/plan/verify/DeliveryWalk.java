package frond.plan.verify;

import frond.plan.Forwarder;
import frond.plan.HostGroups;
import frond.plan.TableSweep;
import frond.plan.Trace.Outcome;
import frond.plan.verify.Moves.Fork;
import frond.plan.verify.Moves.State;
import frond.plan.verify.Moves.Vertex;
import frond.topologies.model.CutOff;
import frond.topologies.model.Reachability;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One thread's share of the destinations. It follows every choice of every source's packet, depth
 * first. A search ends at the first vertex whose fate is known, so a destination costs one step for
 * each state that its packets reach.
 */
final class DeliveryWalk implements TableSweep.Reader {
  private static final List<Outcome> FAILURES =
      List.of(Outcome.NO_ROUTE, Outcome.WRONG_HOST, Outcome.LOOP);

  // A fate is the most hops to the destination, or one of these. The larger of two is the worse.
  private static final int NO_ROUTE = Integer.MAX_VALUE - 2;
  private static final int WRONG_HOST = NO_ROUTE + 1;
  private static final int LOOP = NO_ROUTE + 2;

  /** Told, once for each destination, of each state that leaves a packet a single choice. */
  @FunctionalInterface
  interface Visitor {
    void onlyChoice(State from, State to, int label);
  }

  private final Moves moves;
  private final @Nullable Visitor visitor;
  private final Forwarder forwarder;
  private final HostGroups groups;
  private final Reachability reachability;
  private final int[] sources;
  private final @Nullable State[] starts; // by node: the state in which its last packet began

  private long[] fates = new long[0]; // by vertex: 1 + the destination it holds for, then the fate
  private final ObjectArrayList<Vertex> path = new ObjectArrayList<>();
  private final IntArrayList choicesTaken = new IntArrayList(); // for each fork on the path
  private final IntArrayList worstFates = new IntArrayList(); // likewise

  private final long[] pairsByFailure = new long[FAILURES.size()];
  private final long[] firstByFailure = new long[FAILURES.size()]; // source, then destination
  private long pairs;
  private int longestRoute;

  DeliveryWalk(
      Moves moves, HostGroups groups, Reachability reachability, @Nullable Visitor visitor) {
    this.visitor = visitor;
    this.moves = moves;
    this.groups = groups;
    this.reachability = reachability;
    forwarder = new Forwarder(moves.plan());
    sources = groups.leaders();
    starts = new State[moves.plan().topology().nodeCount()];
    Arrays.fill(firstByFailure, Long.MAX_VALUE);
  }

  @Override
  public void read(int destination, int[] next) {
    IntPredicate connected = reachability.towards(destination);
    int label = moves.plan().routes().label(destination);
    long hosts = groups.size(destination);
    if (hosts > 1) {
      count(destination, destination, hosts * (hosts - 1), 2);
    }
    for (int source : sources) {
      if (source != destination && connected.test(source)) {
        int fate = fateOf(start(source, label), destination, label, next);
        count(source, destination, hosts * groups.size(source), fate);
      }
    }
  }

  private State start(int source, int label) {
    int tag = forwarder.firstTag(source, label);
    State start = starts[source];
    if (start == null || start.arrival.tag() != tag) {
      start = moves.atSource(source, tag, forwarder.firstLane(source, tag));
      starts[source] = start;
    }
    return start;
  }

  private void count(int source, int destination, long alike, int fate) {
    pairs += alike;
    if (fate < NO_ROUTE) {
      longestRoute = Math.max(longestRoute, fate);
    } else {
      int failure = fate - NO_ROUTE;
      pairsByFailure[failure] += alike;
      firstByFailure[failure] =
          Math.min(firstByFailure[failure], (long) source << Integer.SIZE | destination);
    }
  }

  private int fateOf(State start, int destination, int label, int[] next) {
    long stamp = (destination + 1L) << Integer.SIZE;
    int fate = descend(start, destination, label, next);
    while (!path.isEmpty()) {
      if (path.top() instanceof Fork fork) {
        fate = Math.max(fate, worstFates.popInt());
        int choice = choicesTaken.popInt() + 1;
        if (choice < fork.choices.size()) {
          worstFates.push(fate);
          choicesTaken.push(choice);
          fate = descend(fork.choices.get(choice), destination, label, next);
          continue;
        }
      } else if (fate < NO_ROUTE) {
        fate++;
      }
      fates[path.pop().id] = stamp | fate;
    }
    return fate;
  }

  /**
   * Takes first choices, and leaves them on the path, until it comes to a fate, which it returns.
   */
  private int descend(State from, int destination, int label, int[] next) {
    long stamp = (destination + 1L) << Integer.SIZE;
    for (Vertex at = from; ; ) {
      if (at.id >= fates.length) {
        fates = Arrays.copyOf(fates, 2 * at.id + 1);
      }
      if (fates[at.id] >>> Integer.SIZE == destination + 1) {
        return (int) fates[at.id];
      }
      Vertex first;
      if (at instanceof State state) {
        if (state.node == destination || state.atHost) {
          return state.node == destination ? 0 : WRONG_HOST;
        }
        first = moves.after(state, next[state.node], label, forwarder);
        if (visitor != null && first instanceof State only) {
          visitor.onlyChoice(state, only, label);
        }
      } else if (at instanceof Fork fork && !fork.choices.isEmpty()) {
        first = fork.choices.get(0);
        choicesTaken.push(0);
        worstFates.push(0);
      } else {
        return NO_ROUTE;
      }
      fates[at.id] = stamp | LOOP; // what it means to come here again on this path
      path.push(at);
      at = first;
    }
  }

  /** The most hops of any packet that arrived. */
  int longestRoute() {
    return longestRoute;
  }

  /** What all these walks found together. */
  static Delivery sum(List<DeliveryWalk> walks, CutOff cutOff) {
    List<Delivery.Failure> failures = new ArrayList<>();
    for (Outcome outcome : FAILURES) {
      int at = FAILURES.indexOf(outcome);
      long pairs = walks.stream().mapToLong(walk -> walk.pairsByFailure[at]).sum();
      if (pairs > 0) {
        long first = walks.stream().mapToLong(walk -> walk.firstByFailure[at]).min().orElseThrow();
        failures.add(
            new Delivery.Failure(
                outcome, pairs, new Flow((int) (first >> Integer.SIZE), (int) first)));
      }
    }
    return new Delivery(
        walks.stream().mapToLong(walk -> walk.pairs).sum(), cutOff, List.copyOf(failures));
  }
}
