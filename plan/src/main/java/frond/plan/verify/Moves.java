package frond.plan.verify;

import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.TableSweep;
import frond.plan.request.BufferModel;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;

/**
 * Every move that some packet makes. A packet's <em>state</em> is the channel that it came by and
 * its class, which with the port out is all that a class rule reads.
 *
 * <p>Threads fill one table without locks: whoever writes a cell writes the same value.
 */
final class Moves {
  private static final long MOST_STATES = 100_000_000;
  private static final int NEVER = 0;

  /** Told of a buffer that waits for another. */
  @FunctionalInterface
  interface Dependency {
    void add(int held, int needed);
  }

  private final Topology topology;
  private final Routes routes;
  private final ClassRule rule;
  private final Pools pools;
  private final int classes;
  private final int[] endpoints;

  // States are numbered channel * classes + class. A cell holds 1 + the next state, or NEVER.
  private final int[] fromSource; // by the first channel and the class at the source
  private final int[][] onward; // by state and port out; a row is null until a packet leaves it

  Moves(Plan plan) {
    topology = plan.topology();
    routes = plan.routes();
    rule = plan.classes();
    pools = new Pools(topology, plan.buffers());
    classes = rule.count();
    endpoints = topology.endpoints();
    long states = (long) Math.max(topology.channelCount(), topology.nodeCount()) * classes;
    if (states > MOST_STATES) {
      throw BadInputException.in(
          topology.name(),
          "%,d classes make %,d buffers; the verifier's limit is %,d"
              .formatted(classes, states, MOST_STATES));
    }
    fromSource = new int[topology.channelCount() * classes];
    onward = new int[topology.channelCount() * classes][];
  }

  /** One thread's walks. Each ends where an earlier one for that destination had the same state. */
  final class Walk {
    private final int[] lastDestination = new int[onward.length]; // by state, plus 1

    void walk(int destination, int[] next, IntPredicate connected) {
      int firstClass = rule.first(routes.label(destination));
      for (int source : endpoints) {
        if (next[source] != TableSweep.NO_CHANNEL && connected.test(source)) {
          follow(next[source], firstClass, destination + 1, next);
        }
      }
    }

    private void follow(int firstChannel, int firstClass, int stamp, int[] next) {
      int channel = firstChannel;
      int state = enter(channel, firstClass);
      while (lastDestination[state] != stamp) {
        lastDestination[state] = stamp;
        int node = topology.head(channel);
        channel = next[node];
        if (channel == TableSweep.NO_CHANNEL || topology.isHost(node)) {
          return;
        }
        state = move(state, node, channel);
      }
    }
  }

  private int enter(int channel, int firstClass) {
    int cell = fromSource[channel * classes + firstClass];
    if (cell == NEVER) {
      int source = topology.tail(channel);
      int port = topology.portOut(channel);
      cell = 1 + channel * classes + rule.next(source, ClassRule.SOURCE, port, firstClass);
      fromSource[channel * classes + firstClass] = cell;
    }
    return cell - 1;
  }

  private int move(int state, int node, int channel) {
    int[] row = onward[state];
    if (row == null) {
      row = newRow(state, node);
    }
    int port = channel - topology.channel(node, 0);
    int cell = row[port];
    if (cell == NEVER) {
      int portIn = topology.portIn(state / classes);
      cell = 1 + channel * classes + rule.next(node, portIn, port, state % classes);
      row[port] = cell;
    }
    return cell - 1;
  }

  private synchronized int[] newRow(int state, int node) {
    if (onward[state] == null) {
      onward[state] = new int[topology.degree(node)];
    }
    return onward[state];
  }

  /**
   * Lists what waits for what; a pair may come more than once.
   *
   * @param usable accepts the channels that packets can still wait for
   * @param numbering gives the number of a pool's buffer of some class
   */
  void forEachDependency(IntPredicate usable, IntBinaryOperator numbering, Dependency sink) {
    Dependency toState =
        (held, state) -> {
          int channel = state / classes;
          if (usable.test(channel) && !topology.isHost(topology.head(channel))) {
            sink.add(held, numbering.applyAsInt(pools.fedBy(channel), state % classes));
          }
        };
    for (int start = 0; pools.model() == BufferModel.NODE && start < fromSource.length; start++) {
      int source = topology.tail(start / classes);
      if (fromSource[start] != NEVER && pools.exists(source)) {
        toState.add(numbering.applyAsInt(source, start % classes), fromSource[start] - 1);
      }
    }
    for (int state = 0; state < onward.length; state++) {
      if (onward[state] != null) {
        int held = numbering.applyAsInt(pools.fedBy(state / classes), state % classes);
        Arrays.stream(onward[state])
            .filter(cell -> cell != NEVER)
            .forEach(cell -> toState.add(held, cell - 1));
      }
    }
  }
}
