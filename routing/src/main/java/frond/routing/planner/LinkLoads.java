package frond.routing.planner;

import frond.plan.HostGroups;
import frond.plan.IntervalTable;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.topologies.model.LinkProperties;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What uniform traffic puts on the links between switches, kept up while a repair moves routes, so
 * that they can avoid the links that fill up. An instance is for one thread.
 */
final class LinkLoads {
  /** A way whose busiest link carries this much more than the best way's is as good. */
  private static final double TOLERANCE = 1.02;

  private static final int BATCHES = 8;
  private static final int LEAST_BATCH = 4;

  private final Routes routes;
  private final Topology topology;
  private final HostGroups groups;
  private final double[] slowness; // by channel; 0 at a host, where routes have no choice
  private final double[] loads;
  private final double intactPeak;

  // By node, for the destination in hand.
  private final @Nullable PortSet[] chosen;
  private final double[] peaks; // the busiest link on its way
  private final double[] flows;
  private final int[] senders;
  private int destination;

  LinkLoads(Routes routes, HostGroups groups) {
    this(routes, groups, null);
  }

  private LinkLoads(Routes routes, HostGroups groups, @Nullable LinkLoads intact) {
    this.routes = routes;
    this.groups = groups;
    topology = routes.topology();
    chosen = new PortSet[topology.nodeCount()];
    peaks = new double[chosen.length];
    flows = new double[chosen.length];
    senders = new int[chosen.length];
    slowness = intact == null ? slowness(topology) : intact.slowness;
    loads = intact == null ? new double[slowness.length] : intact.loads.clone();
    if (intact == null) {
      for (int leader : groups.leaders()) {
        destination = leader;
        send(topology.endpoints(), 1);
      }
    }
    intactPeak = intact == null ? Arrays.stream(loads).max().orElse(0) : intact.intactPeak;
  }

  private static double[] slowness(Topology topology) {
    double[] speeds = LinkProperties.bandwidths(topology);
    double fastest = Arrays.stream(speeds).max().orElse(0);
    double[] slowness = new double[speeds.length];
    for (int channel = 0; channel < speeds.length; channel++) {
      if (!topology.isHost(topology.tail(channel)) && !topology.isHost(topology.head(channel))) {
        slowness[channel] = speeds[channel] > 0 ? fastest / speeds[channel] : 1;
      }
    }
    return slowness;
  }

  LinkLoads copy() {
    return new LinkLoads(routes, groups, this);
  }

  /** Takes off what some nodes send to a group of hosts on the intact routes. */
  void lift(int leader, int[] nodes) {
    destination = leader;
    send(nodes, -1);
  }

  /**
   * Lets nodes choose their ports, and puts on what they send. They do so in a few batches, since
   * all at once would flock to the same way.
   *
   * @param moving those of the unserved nodes that have a way, nearest first
   */
  void reroute(int node, BitSet unserved, int[] moving, IntFunction<PortSet> choice) {
    destination = node;
    BitSet undecided = (BitSet) unserved.clone();
    int size = Math.max(LEAST_BATCH, moving.length / BATCHES + 1);
    for (int first = 0; first < moving.length; first += size) {
      int[] batch = Arrays.copyOfRange(moving, first, Math.min(moving.length, first + size));
      notePeaksAround(batch, undecided);
      for (int each : batch) {
        chosen[each] = choice.apply(each);
        notePeak(each);
        undecided.clear(each);
      }
      send(batch, 1);
    }
    for (int each : moving) {
      chosen[each] = null;
    }
  }

  private void notePeaksAround(int[] batch, BitSet undecided) {
    BitSet border = new BitSet();
    for (int node : batch) {
      for (int port = 0; port < topology.degree(node); port++) {
        int next = topology.neighbour(node, port);
        if (!undecided.get(next) && !topology.isHost(next)) {
          border.set(next);
        }
      }
    }
    peaks[destination] = 0;
    IntArrayList order = sendersFirst(border.stream().toArray());
    for (int at = order.size() - 1; at >= 0; at--) {
      notePeak(order.getInt(at));
    }
  }

  /**
   * Those of a node's ports that overload no link, or else least. Their next nodes must be known.
   */
  IntPredicate idlest(int node, int[] ports) {
    double least = Double.POSITIVE_INFINITY;
    for (int port : ports) {
      least = Math.min(least, peak(node, port));
    }
    double limit = Math.max(intactPeak, least * TOLERANCE);
    return port -> Arrays.binarySearch(ports, port) >= 0 && peak(node, port) <= limit;
  }

  /** The load of the busiest link on the way by a port. */
  double peak(int node, int port) {
    int channel = topology.channel(node, port);
    return Math.max(loads[channel], peaks[topology.head(channel)]);
  }

  private void notePeak(int node) {
    PortSet ports = ports(node);
    peaks[node] = 0;
    for (int at = 0; ports != null && at < ports.size(); at++) {
      peaks[node] = Math.max(peaks[node], peak(node, ports.port(at)));
    }
  }

  private @Nullable PortSet ports(int node) {
    if (chosen[node] != null || node == destination) {
      return chosen[node];
    }
    int hop = routes.port(node, destination);
    return hop == IntervalTable.NO_PORT ? null : routes.table(node).ports(hop);
  }

  private void send(int[] nodes, int sign) {
    IntArrayList order = sendersFirst(nodes);
    order.forEach(node -> flows[node] = 0);
    for (int node : nodes) {
      flows[node] = topology.isEndpoint(node) ? sign * groups.size(destination) : 0;
    }
    for (int rank = 0; rank < order.size(); rank++) {
      int node = order.getInt(rank);
      PortSet ports = ports(node);
      if (ports != null) {
        double total = 0;
        for (int at = 0; at < ports.size(); at++) {
          total += ports.weight(at);
        }
        for (int at = 0; at < ports.size(); at++) {
          int channel = topology.channel(node, ports.port(at));
          double share = flows[node] * ports.weight(at) / total;
          loads[channel] += share * slowness[channel];
          flows[topology.head(channel)] += share;
        }
      }
    }
  }

  /** The nodes that packets from these reach, each before its next ones; none from a loop on. */
  private IntArrayList sendersFirst(int[] starts) {
    BitSet met = new BitSet();
    IntArrayList all = new IntArrayList(starts);
    for (int node : starts) {
      met.set(node);
      senders[node] = 0;
    }
    for (int rank = 0; rank < all.size(); rank++) {
      int node = all.getInt(rank);
      PortSet ports = ports(node);
      for (int at = 0; ports != null && at < ports.size(); at++) {
        int next = topology.neighbour(node, ports.port(at));
        if (!met.get(next)) {
          met.set(next);
          senders[next] = 0;
          all.add(next);
        }
        senders[next]++;
      }
    }
    IntArrayList order = new IntArrayList(starts);
    order.removeIf(node -> senders[node] > 0);
    for (int rank = 0; rank < order.size(); rank++) {
      int node = order.getInt(rank);
      PortSet ports = ports(node);
      for (int at = 0; ports != null && at < ports.size(); at++) {
        int next = topology.neighbour(node, ports.port(at));
        if (--senders[next] == 0) {
          order.add(next);
        }
      }
    }
    return order;
  }
}
