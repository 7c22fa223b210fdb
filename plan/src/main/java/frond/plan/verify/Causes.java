package frond.plan.verify;

import frond.plan.Buffer;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.TableSweep;
import frond.plan.request.BufferModel;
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

/** Finds the flows whose packets hold one buffer and need another. */
public final class Causes {
  /** A packet crosses a channel and has a class at its far end. */
  private record Hop(int channel, int bufferClass) {}

  private final Plan plan;
  private final Topology topology;
  private final Pools pools;
  private final Reachability reachability;

  public Causes(Plan plan) {
    this.plan = plan;
    topology = plan.topology();
    pools = new Pools(topology, plan.buffers());
    reachability = new Reachability(topology);
  }

  /** Gives each buffer of a dependency cycle a flow that makes it wait for the next. */
  List<Wait> explain(List<Buffer> cycle) {
    return IntStream.range(0, cycle.size())
        .mapToObj(
            at -> {
              Buffer held = cycle.get(at);
              return new Wait(held, flows(held, cycle.get((at + 1) % cycle.size()), 1).get(0));
            })
        .toList();
  }

  /** Up to {@code most} such flows: to the nearest destinations, each from its nearest source. */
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
  private Optional<Flow> flowTo(int destination, Buffer held, Buffer needed) {
    int channel = TableSweep.next(plan.routes(), held.node(), destination);
    if (channel == TableSweep.NO_CHANNEL) {
      return Optional.empty();
    }
    Hop awaited = new Hop(channel, needed.bufferClass());
    if (!bufferAfter(awaited).equals(needed)) {
      return Optional.empty();
    }
    IntPredicate connected = reachability.towards(destination);
    if (plan.buffers() == BufferModel.NODE
        && held.bufferClass() == firstClass(destination)
        && startsWith(awaited, destination, connected)) {
      return Optional.of(new Flow(held.node(), destination));
    }
    List<Hop> queue = hopsBefore(awaited, destination);
    queue.removeIf(hop -> !bufferAfter(hop).equals(held));
    Set<Hop> seen = new HashSet<>(queue);
    for (int at = 0; at < queue.size(); at++) {
      Hop hop = queue.get(at);
      if (startsWith(hop, destination, connected)) {
        return Optional.of(new Flow(topology.tail(hop.channel()), destination));
      }
      hopsBefore(hop, destination).stream().filter(seen::add).forEachOrdered(queue::add);
    }
    return Optional.empty();
  }

  private boolean startsWith(Hop hop, int destination, IntPredicate connected) {
    int node = topology.tail(hop.channel());
    return topology.isEndpoint(node)
        && connected.test(node)
        && leadsTo(hop, ClassRule.SOURCE, firstClass(destination));
  }

  private List<Hop> hopsBefore(Hop hop, int destination) {
    List<Hop> before = new ArrayList<>();
    int node = topology.tail(hop.channel());
    boolean keepsClass = plan.classes() instanceof ClassRule.Destination;
    int lowest = keepsClass ? firstClass(destination) : 0;
    int highest = keepsClass ? lowest : plan.classes().count() - 1;
    for (int port = 0; port < topology.degree(node) && !topology.isHost(node); port++) {
      int channel = topology.reverse(topology.channel(node, port));
      if (TableSweep.next(plan.routes(), topology.tail(channel), destination) == channel) {
        for (int bufferClass = lowest; bufferClass <= highest; bufferClass++) {
          if (leadsTo(hop, port, bufferClass)) {
            before.add(new Hop(channel, bufferClass));
          }
        }
      }
    }
    return before;
  }

  private boolean leadsTo(Hop hop, int portIn, int current) {
    int node = topology.tail(hop.channel());
    int portOut = topology.portOut(hop.channel());
    return plan.classes().next(node, portIn, portOut, current) == hop.bufferClass();
  }

  private int firstClass(int destination) {
    return plan.classes().first(plan.routes().label(destination));
  }

  private Buffer bufferAfter(Hop hop) {
    return pools.buffer(pools.fedBy(hop.channel()), hop.bufferClass());
  }
}
