package frond.plan;

import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The moves that an intact plan's packets make, kept so that a repair's packets need following only
 * where they go another way. Threads may share it.
 */
public final class UsedMoves {
  /** In place of a tag: the walk is to stop. */
  public static final int STOP = -1;

  private static final long MOST_BITS = 1L << 30;

  /** A packet with a tag goes on to a switch. {@code portIn} may be {@link Forwarder#SOURCE}. */
  public record Move(int node, int portIn, int portOut, int tag) {
    public int nextTag(ClassRule rule) {
      return rule.nextTag(node, portIn, portOut, tag);
    }
  }

  private final Plan intact;
  private final Topology topology;
  private final HostGroups groups;

  // A state is tag * slots + slot, where a slot is the channel in, or the channel count + a source.
  private final int slots;
  private final Long2IntOpenHashMap nextTags = new Long2IntOpenHashMap(); // by state and port out
  private final List<List<Move>> byNode;
  private final @Nullable BitSet[] reached; // states by destination, where there is room for them
  private final boolean delivers;

  /** Whether a plan's packets start with tag 0 and take their tags as lanes, as is needed here. */
  public static boolean suits(Plan plan) {
    return plan.classes() instanceof Turns || plan.classes() instanceof ClassRule.Single;
  }

  /** Walks all routes of a plan that {@link #suits}. */
  public UsedMoves(Plan intact, Progress progress) {
    this.intact = intact;
    topology = intact.topology();
    groups = HostGroups.of(intact.routes());
    slots = topology.channelCount() + topology.nodeCount();
    nextTags.defaultReturnValue(STOP);
    byNode = Stream.<List<Move>>generate(ArrayList::new).limit(topology.nodeCount()).toList();
    reached = new BitSet[topology.nodeCount()];
    int[] destinations = groups.leaders();
    TableSweep.requireWithinLimit(topology, groups, "repairing");
    boolean keeps = (long) destinations.length * slots * intact.classes().count() <= MOST_BITS;
    Walk walk = new Walk(intact.routes(), nextTags, this::keep);
    IntArrayList sources = IntArrayList.wrap(topology.endpoints());
    for (int at = 0; at < destinations.length; at++) {
      walk.towards(destinations[at], sources, state -> false);
      reached[destinations[at]] = keeps ? (BitSet) walk.seen.clone() : null;
      progress.report("following routes", at + 1L, destinations.length);
    }
    delivers = !walk.lost;
  }

  private int keep(Move move) {
    byNode.get(move.node()).add(move);
    return move.nextTag(intact.classes());
  }

  /** Whether no packet of the intact plan is dropped or comes to a wrong host. Some may loop. */
  public boolean losesNone() {
    return delivers;
  }

  public Stream<Move> all() {
    return byNode.stream().flatMap(List::stream);
  }

  public Stream<Move> at(int node) {
    return byNode.get(node).stream();
  }

  /** How a walk of a repair's packets ended. */
  public enum End {
    /** None was dropped or came to a wrong host. Some may loop. */
    LOST_NONE,
    LOST_SOME,
    STOPPED
  }

  /**
   * Follows the packets that other routes, on the same network with more links down, send another
   * way. A move of the intact plan keeps its tag.
   *
   * @param rule asked once for the tag after each other move; it may answer {@link #STOP}
   */
  public End follow(Routes repaired, ToIntFunction<Move> rule) {
    Walk walk = new Walk(repaired, new Long2IntOpenHashMap(), rule);
    if (Arrays.equals(repaired.labels(), intact.routes().labels())) {
      new RouteChanges(intact.routes(), groups, repaired)
          .forEach(
              (destination, upstream, isUpstream) -> {
                BitSet known = reached[groups.leaderOf(destination)];
                walk.towards(
                    destination,
                    upstream,
                    state -> known != null && known.get(state) && !isUpstream.test(nodeOf(state)));
              });
    } else {
      IntArrayList sources = IntArrayList.wrap(topology.endpoints());
      for (int destination : HostGroups.of(repaired).leaders()) {
        walk.towards(destination, sources, state -> false);
      }
    }
    return walk.stopped ? End.STOPPED : walk.lost ? End.LOST_SOME : End.LOST_NONE;
  }

  private int nodeOf(int state) {
    int slot = state % slots;
    return slot < topology.channelCount() ? topology.head(slot) : slot - topology.channelCount();
  }

  private final class Walk {
    final BitSet seen = new BitSet();
    boolean lost;
    boolean stopped;
    private final Routes routes;
    private final Reachability reachability;
    private final Long2IntOpenHashMap answers;
    private final ToIntFunction<Move> rule;
    private final IntArrayList pending = new IntArrayList();

    Walk(Routes routes, Long2IntOpenHashMap answers, ToIntFunction<Move> rule) {
      this.routes = routes;
      this.answers = answers;
      this.rule = rule;
      answers.defaultReturnValue(STOP);
      reachability = new Reachability(routes.topology());
    }

    /** Follows the packets of the endpoints among some nodes, up to the states that are settled. */
    void towards(int destination, IntArrayList nodes, IntPredicate settled) {
      IntPredicate connected = reachability.towards(destination);
      seen.clear();
      for (int at = 0; at < nodes.size() && !stopped; at++) {
        int source = nodes.getInt(at);
        if (topology.isEndpoint(source) && connected.test(source)) {
          pending.push(topology.channelCount() + source);
        }
        while (!pending.isEmpty() && !stopped) {
          int state = pending.popInt();
          if (nodeOf(state) != destination && !settled.test(state)) {
            leave(state, destination);
          }
        }
      }
    }

    private void leave(int state, int destination) {
      int node = nodeOf(state);
      int hop = routes.port(node, destination);
      boolean sent = hop >= 0 && send(state, node, hop, destination);
      if (IntervalTable.isGroup(hop)) {
        PortSet ports = routes.table(node).group(hop);
        for (int at = 0; at < ports.size(); at++) {
          sent |= send(state, node, ports.port(at), destination);
        }
      }
      lost |= !sent;
    }

    private boolean send(int state, int node, int port, int destination) {
      int channel = topology.channel(node, port);
      if (!routes.topology().carries(channel)) {
        return false;
      }
      if (topology.isHost(topology.head(channel))) {
        lost |= topology.head(channel) != destination;
        return true;
      }
      int tag = nextTag(state, node, port);
      stopped |= tag == STOP;
      int next = tag * slots + channel;
      if (!stopped && !seen.get(next)) {
        seen.set(next);
        pending.push(next);
      }
      return true;
    }

    private int nextTag(int state, int node, int port) {
      long key = (long) state << Integer.SIZE | port;
      int tag = nextTags.get(key);
      tag = tag == STOP ? answers.get(key) : tag;
      if (tag == STOP) {
        int slot = state % slots;
        int portIn = slot < topology.channelCount() ? topology.portIn(slot) : Forwarder.SOURCE;
        tag = rule.applyAsInt(new Move(node, portIn, port, state / slots));
        answers.put(key, tag);
      }
      return tag;
    }
  }
}
