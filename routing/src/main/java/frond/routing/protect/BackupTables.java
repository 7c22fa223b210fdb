package frond.routing.protect;

import static frond.routing.protect.DestinationTree.NONE;

import frond.plan.Costs;
import frond.plan.HostGroups;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Chooses every node's backup for every destination. A node whose only port is down must get its
 * packets out of its own subtree of the {@link DestinationTree}: by an exit of its own, which leads
 * to a neighbour that makes no loop, or else down the tree to one.
 *
 * <p>Nodes choose from the root down. One to which its parent's backup leads must leave all that
 * the parent must leave, which includes its own subtree. So one port at each node serves all
 * failures. Each takes the shortest such way, unless the port that it took for the last label is as
 * good, since then an interval grows.
 */
final class BackupTables {
  /** How much longer than the shortest way a backup may be, to keep the last label's port. */
  enum Slack {
    NONE,
    /** As much as a step aside and back, if the port is an exit. */
    SIDESTEP
  }

  private final Routes routes;
  private final Topology topology;
  private final Costs costs;
  private final DestinationTree tree;
  private final Slack slack;

  // By node, for the destination in hand:
  private final int[] tops; // the node whose subtree its backup must leave; NONE unless handed down
  private final int[] onward; // with a top, its channel on the shortest way out
  private final long[] onwardLengths; // and the length of that way

  // By node, for the tables so far:
  private final IntArrayList[] starts;
  private final IntArrayList[] ports;

  // For one search down the tree:
  private final IntArrayList channels = new IntArrayList();
  private final LongArrayList lengths = new LongArrayList();

  /** A backup's first channel, the exit that it comes to, and its length to the destination. */
  private record Way(int channel, int exit, long length) {}

  private static final Way NO_WAY = new Way(NONE, NONE, Costs.UNREACHABLE);

  private BackupTables(Plan plan, Slack slack) {
    this.slack = slack;
    routes = plan.routes();
    topology = plan.topology();
    costs = new Costs(topology, plan.metric());
    int nodes = topology.nodeCount();
    int[] candidates =
        IntStream.range(0, nodes)
            .filter(node -> !topology.isHost(node) || topology.degree(node) > 1)
            .toArray();
    tree = new DestinationTree(routes, costs, candidates);
    tops = new int[nodes];
    onward = new int[nodes];
    onwardLengths = new long[nodes];
    starts = new IntArrayList[nodes];
    ports = new IntArrayList[nodes];
    Arrays.fill(tops, NONE);
    Arrays.setAll(starts, node -> new IntArrayList());
    Arrays.setAll(ports, node -> new IntArrayList());
  }

  /** By node. */
  static List<IntervalTable> of(Plan plan, Slack slack, Progress progress) {
    BackupTables tables = new BackupTables(plan, slack);
    Routes routes = plan.routes();
    HostGroups groups = HostGroups.of(routes);
    int labels = plan.topology().nodeCount();
    int last = NONE;
    for (int label = 0; label < labels; label++) {
      int node = routes.nodeWithLabel(label);
      if (plan.topology().isEndpoint(node) && groups.leaderOf(node) != last) {
        last = groups.leaderOf(node);
        tables.choose(node);
        progress.report("choosing backups", label, labels);
      }
    }
    return IntStream.range(0, labels).mapToObj(tables::table).toList();
  }

  private void choose(int destination) {
    tree.grow(destination);
    for (int at = 1; at < tree.size(); at++) {
      int node = tree.node(at);
      boolean handedDown = tops[node] != NONE;
      if (!handedDown && tree.hasSet(node)) {
        continue; // no packet asks, so an interval may span the label
      }
      int top = handedDown ? tops[node] : node;
      tops[node] = NONE;
      Way best =
          handedDown ? new Way(onward[node], NONE, onwardLengths[node]) : shortest(node, top);
      Way taken = orAsBefore(node, top, best);
      if (taken.channel() != NONE && tree.leadsToChild(taken.channel())) {
        tops[topology.head(taken.channel())] = top;
        handDown(node, taken);
      }
      int port =
          taken.channel() == NONE ? IntervalTable.NO_PORT : topology.portOut(taken.channel());
      if (ports[node].isEmpty() || ports[node].topInt() != port) {
        starts[node].add(routes.label(destination));
        ports[node].add(port);
      }
    }
  }

  private Way orAsBefore(int node, int top, Way best) {
    int port = ports[node].isEmpty() ? IntervalTable.NO_PORT : ports[node].topInt();
    int channel = topology.channel(node, port);
    if (port == IntervalTable.NO_PORT || best.channel() == NONE || channel == best.channel()) {
      return best;
    }
    boolean aside = slack == Slack.SIDESTEP && !tree.leadsToChild(channel);
    long bound = best.length() + (aside ? 2 * costs.length(best.channel()) : 0) + 1;
    Way kept = search(channel, top, new Way(NONE, NONE, bound));
    return kept.channel() == NONE ? best : kept;
  }

  /** Exits of its own come first, so they win ties. */
  private Way shortest(int node, int top) {
    Way best = NO_WAY;
    for (int pass = 0; pass < 2; pass++) {
      for (int port = 0; port < topology.degree(node); port++) {
        int channel = topology.channel(node, (port + node) % topology.degree(node));
        if (tree.leadsToChild(channel) == (pass == 1)) {
          best = search(channel, top, best);
        }
      }
    }
    return best;
  }

  /** The shortest way out of {@code top}'s subtree by this channel, if it beats {@code rival}. */
  private Way search(int first, int top, Way rival) {
    Way best = rival;
    offer(first, top, 0);
    while (!channels.isEmpty()) {
      int channel = channels.popInt();
      long soFar = lengths.popLong();
      int next = topology.head(channel);
      if (!tree.leadsToChild(channel)) {
        long length = soFar + tree.length(next);
        best = length < best.length() ? new Way(first, channel, length) : best;
      } else if (soFar + tree.length(next) < best.length()) {
        for (int port = 0; port < topology.degree(next); port++) {
          offer(topology.channel(next, port), top, soFar);
        }
      }
    }
    return best;
  }

  private void offer(int channel, int top, long soFar) {
    if (tree.isOpen(channel) && tree.leaves(channel, top)) {
      channels.add(channel);
      lengths.add(soFar + costs.length(channel));
    }
  }

  /** Notes a newly found way at the nodes on it, which spares each of them the search. */
  private void handDown(int node, Way way) {
    if (way.exit() != NONE) {
      long length = tree.length(topology.head(way.exit()));
      for (int channel = way.exit();
          topology.tail(channel) != node;
          channel = tree.downTo(topology.tail(channel))) {
        length += costs.length(channel);
        onward[topology.tail(channel)] = channel;
        onwardLengths[topology.tail(channel)] = length;
      }
    }
  }

  private IntervalTable table(int node) {
    int first = ports[node].size() > 1 && ports[node].getInt(0) == ports[node].topInt() ? 1 : 0;
    return IntervalTable.cutAt(
        starts[node].subList(first, starts[node].size()).toIntArray(),
        ports[node].subList(first, ports[node].size()).toIntArray());
  }
}
