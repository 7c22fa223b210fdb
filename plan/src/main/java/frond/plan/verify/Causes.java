package frond.plan.verify;

import frond.plan.Backups;
import frond.plan.Buffer;
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.Forwarder.State;
import frond.plan.Plan;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the flows whose packets hold one buffer and need another. It is for one thread. */
public final class Causes {
  private final Plan plan;
  private final Topology topology;
  private final Buffers buffers;
  private final Forwarder forwarder;
  private final Reachability reachability;

  public Causes(Plan plan) {
    this.plan = plan;
    topology = plan.topology();
    buffers = Buffers.of(plan);
    forwarder = new Forwarder(plan.withBackups(Backups.NONE));
    reachability = new Reachability(topology);
  }

  /**
   * Up to {@code most} flows that make one buffer wait for the other: to the nearest destinations,
   * each from its nearest source.
   */
  public List<Flow> flows(Buffer held, Buffer needed, int most) {
    return endpointsNear(needed.node())
        .mapToObj(destination -> flowTo(destination, held, needed))
        .flatMap(Optional::stream)
        .limit(most)
        .toList();
  }

  /** The endpoints of a node's component by rising distance, found only as they are asked for. */
  public IntStream endpointsNear(int start) {
    IntArrayFIFOQueue queue = new IntArrayFIFOQueue();
    IntOpenHashSet seen = IntOpenHashSet.of(start);
    IntUnaryOperator next =
        node -> {
          for (int port = 0; port < topology.degree(node); port++) {
            if (seen.add(topology.neighbour(node, port))) {
              queue.enqueue(topology.neighbour(node, port));
            }
          }
          return queue.isEmpty() ? -1 : queue.dequeueInt();
        };
    return IntStream.iterate(start, node -> node >= 0, next).filter(topology::isEndpoint);
  }

  /** Searches back from the wait, against the flow of the destination's packets, for a source. */
  Optional<Flow> flowTo(int destination, Buffer held, Buffer needed) {
    int label = plan.routes().label(destination);
    List<State> waiting =
        statesAt(held.node(), destination)
            .filter(state -> held.port() == Buffer.NODE_POOL || held.port() == state.portIn())
            .filter(
                state -> offers(state, label, choice -> bufferAfter(state, choice).equals(needed)))
            .toList();
    if (waiting.isEmpty()) {
      return Optional.empty();
    }
    IntPredicate connected = reachability.towards(destination);
    List<State> queue = new ArrayList<>();
    for (State state : waiting) {
      if (state.portIn() != Forwarder.SOURCE) {
        before(state, destination, lane -> lane == held.lane()).forEachOrdered(queue::add);
      } else if (forwarder.firstLane(state.node(), state.tag()) == held.lane()) {
        queue.add(state);
      }
    }
    Set<State> seen = new HashSet<>(queue);
    for (int at = 0; at < queue.size(); at++) {
      State state = queue.get(at);
      if (state.portIn() != Forwarder.SOURCE) {
        before(state, destination, any -> true).filter(seen::add).forEachOrdered(queue::add);
      } else if (connected.test(state.node())) {
        return Optional.of(new Flow(state.node(), destination));
      }
    }
    return Optional.empty();
  }

  /** The states in which a node might be asked about a packet for the destination. */
  private Stream<State> statesAt(int node, int destination) {
    if (node == destination) {
      return Stream.empty();
    }
    int first = forwarder.firstTag(node, plan.routes().label(destination));
    boolean onlyFirst = plan.classes() instanceof ClassRule.Destination;
    int tags = onlyFirst ? 1 : plan.classes().tagCount();
    Stream<State> passing =
        IntStream.range(0, topology.isHost(node) ? 0 : topology.degree(node) * tags)
            .mapToObj(at -> new State(node, at / tags, onlyFirst ? first : at % tags));
    return topology.isEndpoint(node)
        ? Stream.concat(Stream.of(new State(node, Forwarder.SOURCE, first)), passing)
        : passing;
  }

  /** The states at the last node that lead to this one, in a lane that is accepted. */
  private Stream<State> before(State state, int destination, IntPredicate lanes) {
    int channel = topology.reverse(topology.channel(state.node(), state.portIn()));
    IntPredicate leadsHere =
        choice ->
            forwarder.port(choice) == topology.portOut(channel)
                && forwarder.tag(choice) == state.tag()
                && lanes.test(forwarder.lane(choice));
    return statesAt(topology.tail(channel), destination)
        .filter(last -> offers(last, plan.routes().label(destination), leadsHere));
  }

  private boolean offers(State state, int label, IntPredicate choice) {
    return IntStream.range(0, forwarder.ask(state, label)).anyMatch(choice);
  }

  private Buffer bufferAfter(State state, int choice) {
    int channel = topology.channel(state.node(), forwarder.port(choice));
    return buffers.buffer(buffers.poolFedBy(channel), forwarder.lane(choice));
  }
}
