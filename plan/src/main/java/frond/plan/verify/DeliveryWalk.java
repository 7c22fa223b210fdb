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

  // The places in a vertex's notes.
  private static final int STAMP = 0; // 1 + the destination for which the fate holds
  private static final int FATE = 1;
  private static final int NODE = 2; // FORK, or a state's node; its complement at the end at a host
  private static final int LAST_NEXT = 3; // the node's next hop when it was last asked, or UNSET
  private static final int LAST_ANSWER = 4;
  private static final int NOTES_EACH = 5;

  private static final int FORK = Integer.MIN_VALUE;
  private static final int UNSET = Integer.MIN_VALUE;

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
  private final int[] starts; // by node: the state in which its last packet began
  private final int[] startTags; // and its tag, or UNSET

  // This thread's notes on the vertices that it has met, by their numbers. A step that goes as it
  // did for the last destination reads only its own few numbers, and no object.
  private int[] notes = {};
  private Vertex[] vertices = {};
  private int[][] choices = {}; // of forks

  private int[] path = {};
  private int depth;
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
    starts = new int[moves.plan().topology().nodeCount()];
    startTags = new int[starts.length];
    Arrays.fill(startTags, UNSET);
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

  private int start(int source, int label) {
    int tag = forwarder.firstTag(source, label);
    if (startTags[source] != tag) {
      startTags[source] = tag;
      starts[source] = meet(moves.atSource(source, tag, forwarder.firstLane(source, tag)));
    }
    return starts[source];
  }

  /** Opens the notes on a vertex unless it has some, and gives its number. */
  private int meet(Vertex vertex) {
    int id = vertex.id;
    if (id >= vertices.length) {
      int room = id + id / 2 + 1;
      vertices = Arrays.copyOf(vertices, room);
      choices = Arrays.copyOf(choices, room);
      path = Arrays.copyOf(path, room);
      notes = Arrays.copyOf(notes, Math.multiplyExact(room, NOTES_EACH));
    }
    if (vertices[id] == null) {
      vertices[id] = vertex;
      notes[id * NOTES_EACH + LAST_NEXT] = UNSET;
      if (vertex instanceof State state) {
        notes[id * NOTES_EACH + NODE] = state.atHost ? ~state.node : state.node;
      } else if (vertex instanceof Fork fork) {
        notes[id * NOTES_EACH + NODE] = FORK;
        int[] onward = fork.choices.stream().mapToInt(this::meet).toArray();
        choices[id] = onward;
      }
    }
    return id;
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

  private int fateOf(int start, int destination, int label, int[] next) {
    int fate = descend(start, destination, label, next);
    while (depth > 0) {
      int top = path[depth - 1];
      if (notes[top * NOTES_EACH + NODE] == FORK) {
        fate = Math.max(fate, worstFates.popInt());
        int choice = choicesTaken.popInt() + 1;
        if (choice < choices[top].length) {
          worstFates.push(fate);
          choicesTaken.push(choice);
          fate = descend(choices[top][choice], destination, label, next);
          continue;
        }
      } else if (fate < NO_ROUTE) {
        fate++;
      }
      notes[top * NOTES_EACH + FATE] = fate;
      depth--;
    }
    return fate;
  }

  /**
   * Takes first choices, and leaves them on the path, until it comes to a fate, which it returns.
   */
  private int descend(int from, int destination, int label, int[] next) {
    for (int at = from; ; ) {
      int note = at * NOTES_EACH;
      if (notes[note + STAMP] == destination + 1) {
        return notes[note + FATE];
      }
      int node = notes[note + NODE];
      int first;
      if (node >= 0 && node != destination) {
        if (notes[note + LAST_NEXT] != next[node]) {
          int answer = meet(moves.after((State) vertices[at], next[node], label, forwarder));
          notes[note + LAST_NEXT] = next[node];
          notes[note + LAST_ANSWER] = answer;
        }
        first = notes[note + LAST_ANSWER];
        if (visitor != null && vertices[first] instanceof State only) {
          visitor.onlyChoice((State) vertices[at], only, label);
        }
      } else if (node != FORK) {
        return node == destination || ~node == destination ? 0 : WRONG_HOST;
      } else if (choices[at].length > 0) {
        first = choices[at][0];
        choicesTaken.push(0);
        worstFates.push(0);
      } else {
        return NO_ROUTE;
      }
      notes[note + STAMP] = destination + 1;
      notes[note + FATE] = LOOP; // what it means to come here again on this path
      path[depth++] = at;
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
