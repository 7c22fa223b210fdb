package frond.routing.path;

import frond.plan.Costs;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.IntFunction;

/**
 * Least lengths after some links have gone down, from those of the intact network. Only the nodes
 * that have lost every shortest route get new ones (Ramalingam and Reps). One for each thread.
 */
public final class MendedLengths {
  private record Offer(int node, long length) {}

  private final LengthGraph graph;
  private final IntFunction<long[]> intact;
  private final Topology damaged;
  private final int[] deadChannels;
  private long[] lengths = {};
  private int destination;

  /** The intact distances must have been {@linkplain Distances#find found}, with their graph. */
  public MendedLengths(Distances intact, Topology damaged, int[] deadChannels) {
    graph = intact.graph();
    this.intact = intact.solver();
    this.damaged = damaged;
    this.deadChannels = deadChannels.clone();
  }

  /** Takes up a destination, to which the other methods then refer. */
  public void towards(int node) {
    destination = node;
    lengths = intact.apply(node);
    PriorityQueue<Offer> offers = new PriorityQueue<>(Comparator.comparingLong(Offer::length));
    for (int lost : forgetLost()) {
      long best = Costs.UNREACHABLE;
      for (int channel = graph.firstChannel(lost); channel < end(lost); channel++) {
        best = Math.min(best, lengthBy(channel));
      }
      offers.add(new Offer(lost, best));
    }
    for (Offer offer; (offer = offers.poll()) != null; ) {
      if (offer.length() < lengths[offer.node()]) {
        lengths[offer.node()] = offer.length();
        for (int out = graph.firstChannel(offer.node()); out < end(offer.node()); out++) {
          long length = lengthBy(damaged.reverse(out));
          if (length < lengths[graph.head(out)]) {
            offers.add(new Offer(graph.head(out), length));
          }
        }
      }
    }
  }

  private IntArrayList forgetLost() {
    IntArrayList lost = new IntArrayList();
    IntArrayList doubtful = new IntArrayList();
    for (int channel : deadChannels) {
      doubtful.push(damaged.tail(channel));
    }
    while (!doubtful.isEmpty()) {
      int node = doubtful.popInt();
      if (node != destination && isConnected(node) && !keepsLength(node)) {
        for (int out = graph.firstChannel(node); out < end(node); out++) {
          if (startsShortestRoute(damaged.reverse(out))) {
            doubtful.push(graph.head(out));
          }
        }
        lengths[node] = Costs.UNREACHABLE;
        lost.add(node);
      }
    }
    return lost;
  }

  private boolean keepsLength(int node) {
    for (int channel = graph.firstChannel(node); channel < end(node); channel++) {
      if (lengthBy(channel) == lengths[node]) {
        return true;
      }
    }
    return false;
  }

  private int end(int node) {
    return graph.firstChannel(node + 1);
  }

  private long lengthBy(int channel) {
    int next = graph.head(channel);
    return damaged.carries(channel) && (graph.forwards(next) || next == destination)
        ? Math.min(Costs.UNREACHABLE, lengths[next] + graph.length(channel))
        : Costs.UNREACHABLE;
  }

  public long of(int node) {
    return lengths[node];
  }

  public boolean isConnected(int node) {
    return lengths[node] < Costs.UNREACHABLE;
  }

  public boolean startsShortestRoute(int channel) {
    int node = damaged.tail(channel);
    return isConnected(node) && lengthBy(channel) == lengths[node];
  }
}
