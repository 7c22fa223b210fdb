package frond.routing.protect;

import frond.plan.IntervalTable;
import frond.plan.IntervalTable.Entry;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.verify.Verifier;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Another tool's tables may have no entry for a host at a switch that its packets never visit, such
 * as a spare spine. A way round a failure may lead through it, so the gaps are filled first.
 */
final class SpareSwitches {
  private SpareSwitches() {}

  /** No packet's path changes. Tables that lose packets stay as they are, and keep that finding. */
  static Plan routed(Plan plan, Progress progress) {
    Routes routes = plan.routes();
    Topology topology = plan.topology();
    int[] withGaps =
        IntStream.range(0, topology.hasHosts() ? topology.nodeCount() : 0)
            .filter(node -> !topology.isHost(node) && hasGap(routes.table(node)))
            .toArray();
    List<List<Entry>> added = new ArrayList<>();
    topology.nodes().forEach(node -> added.add(new ArrayList<>()));
    for (int label = 0; label < topology.nodeCount() && withGaps.length > 0; label++) {
      int host = routes.nodeWithLabel(label);
      if (topology.isHost(host)
          && IntStream.of(withGaps)
              .anyMatch(node -> routes.port(node, host) == IntervalTable.NO_PORT)) {
        fill(routes, host, added);
      }
    }
    if (added.stream().allMatch(List::isEmpty) || !Verifier.verify(plan, progress).delivers()) {
      return plan;
    }
    return plan.withRoutes(
        routes.withTables(
            IntStream.range(0, added.size())
                .mapToObj(node -> with(routes.table(node), added.get(node)))
                .toList()));
  }

  private static boolean hasGap(IntervalTable table) {
    return IntStream.concat(IntStream.of(0), table.changes())
        .anyMatch(label -> table.lookup(label) == IntervalTable.NO_PORT);
  }

  /**
   * Searches out from the host, and joins each switch without an entry to the first that finds it.
   */
  private static void fill(Routes routes, int host, List<List<Entry>> added) {
    Topology topology = routes.topology();
    int label = routes.label(host);
    boolean[] arrives = new boolean[topology.nodeCount()];
    IntArrayList queue = IntArrayList.of(host);
    for (int at = 0; at < queue.size(); at++) {
      for (int port = 0; port < topology.degree(queue.getInt(at)); port++) {
        int channel = topology.reverse(topology.channel(queue.getInt(at), port));
        int node = topology.tail(channel);
        if (arrives[node] || topology.isHost(node) || !topology.carries(channel)) {
          continue;
        }
        int main = routes.table(node).firstPort(routes.port(node, host));
        if (main == IntervalTable.NO_PORT) {
          append(added.get(node), label, (label + 1) % arrives.length, topology.portOut(channel));
        }
        if (main == IntervalTable.NO_PORT || main == topology.portOut(channel)) {
          arrives[node] = true;
          queue.add(node);
        }
      }
    }
  }

  private static void append(List<Entry> entries, int from, int to, int port) {
    int last = entries.size() - 1;
    if (last >= 0 && entries.get(last).to() == from && entries.get(last).port() == port) {
      entries.set(last, new Entry(entries.get(last).from(), to, port));
    } else {
      entries.add(new Entry(from, to, port));
    }
  }

  private static IntervalTable with(IntervalTable table, List<Entry> added) {
    return added.isEmpty()
        ? table
        : IntervalTable.of(Stream.concat(table.entries().stream(), added.stream()).toList());
  }
}
