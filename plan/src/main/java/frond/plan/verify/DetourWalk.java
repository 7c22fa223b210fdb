package frond.plan.verify;

import frond.plan.Forwarder;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Follows the packets that one link's failure diverts. It moves whole ranges of labels, and splits
 * one only where a node sends its parts different ways, so the work follows the size of the tables
 * and not the number of destinations. It is for one thread.
 */
final class DetourWalk {
  /**
   * The labels {@code [from, to)} cross a channel, as far as they are exposed at {@code start}.
   *
   * @param start the node that diverted them
   * @param from an exposed label
   */
  record Hop(int start, int from, int to, int channel, int tag, int lane, int hops) {}

  /** Packets that wait in a switch after one hop, for a buffer in the next after another. */
  record Move(Hop held, Hop needed) {}

  /** The labels {@code [from, to)} do not arrive, as far as they are exposed at {@code start}. */
  record Loss(int start, int from, int to) {}

  /** All that becomes of the packets that needed one link. */
  record Detours(List<Move> moves, List<Loss> losses) {}

  private final Plan plan;
  private final Topology topology;
  private final Exposure exposure;
  private final int[][] cuts;
  private final Forwarder forwarder;
  private final ObjectArrayList<Hop> pending = new ObjectArrayList<>();
  private int failedLink;

  /** Takes the plan's {@link #cuts}, which walks share. */
  DetourWalk(Plan plan, Exposure exposure, int[][] cuts) {
    this.plan = plan;
    this.exposure = exposure;
    this.cuts = cuts;
    topology = plan.topology();
    forwarder = new Forwarder(plan);
    forwarder.watch(channel -> topology.linkOf(channel) == failedLink);
  }

  /** For each node, ascending, the labels that it may treat unlike the one before, and an end. */
  static int[][] cuts(Plan plan) {
    int[][] cuts = new int[plan.topology().nodeCount()][];
    Arrays.parallelSetAll(
        cuts,
        node -> {
          int own = plan.routes().label(node);
          IntStream changes =
              IntStream.concat(
                  plan.routes().table(node).changes(), plan.backups().table(node).changes());
          return IntStream.concat(changes, IntStream.of(own, own + 1, cuts.length))
              .sorted()
              .toArray();
        });
    return cuts;
  }

  /** Fails the link of this channel, in both directions. */
  Detours without(int channel) {
    failedLink = topology.linkOf(channel);
    Detours detours = new Detours(new ArrayList<>(), new ArrayList<>());
    divert(channel, detours);
    divert(topology.reverse(channel), detours);
    while (!pending.isEmpty()) {
      follow(pending.pop(), detours);
    }
    return detours;
  }

  /** The first hop of a packet whose only port is that of this channel; empty if it is dropped. */
  Optional<Hop> firstHop(int channel, int label) {
    failedLink = topology.linkOf(channel);
    int node = topology.tail(channel);
    return plan.routes().table(node).lookup(label) < 0
            || forwarder.ask(node, Forwarder.SOURCE, label, 0) == 0
        ? Optional.empty()
        : Optional.of(chosen(node, node, label, label + 1, 1));
  }

  private void divert(int channel, Detours detours) {
    int node = topology.tail(channel);
    int port = topology.portOut(channel);
    IntervalTable table = plan.routes().table(node);
    BitSet labels = exposure.labelsAt(node);
    int first = pending.size();
    for (int from = labels.nextSetBit(0), to; from >= 0; from = labels.nextSetBit(to)) {
      to = cutAfter(node, from);
      int hop = table.lookup(from);
      if (hop == port && forwarder.ask(node, Forwarder.SOURCE, from, 0) > 0) {
        push(chosen(node, node, from, to, 1), first);
      } else if (hop == port || (IntervalTable.isGroup(hop) && table.group(hop).contains(port))) {
        detours.losses().add(new Loss(node, from, to)); // a set is exposed if one port is left
      }
    }
  }

  private void follow(Hop hop, Detours detours) {
    int node = topology.head(hop.channel());
    int own = plan.routes().label(node);
    boolean forwards = !topology.isHost(node) && hop.hops() <= 2 * topology.nodeCount();
    BitSet labels = exposure.labelsAt(hop.start());
    int first = pending.size();
    for (int from = hop.from(), to; from >= 0 && from < hop.to(); from = labels.nextSetBit(to)) {
      to = Math.min(hop.to(), cutAfter(node, from));
      if (from == own) {
        continue;
      }
      if (forwards && forwarder.ask(node, topology.portIn(hop.channel()), from, hop.tag()) > 0) {
        push(chosen(hop.start(), node, from, to, hop.hops() + 1), first);
      } else {
        detours.losses().add(new Loss(hop.start(), from, to));
      }
    }
    for (int at = first; at < pending.size(); at++) {
      if (!topology.isHost(topology.head(pending.get(at).channel()))) {
        detours.moves().add(new Move(hop, pending.get(at)));
      }
    }
  }

  private Hop chosen(int start, int node, int from, int to, int hops) {
    int channel = topology.channel(node, forwarder.port(0));
    return new Hop(start, from, to, channel, forwarder.tag(0), forwarder.lane(0), hops);
  }

  /** Joins a range to the last one from the same node, if they go alike and none lies between. */
  private void push(Hop hop, int firstFromNode) {
    if (pending.size() > firstFromNode) {
      Hop last = pending.top();
      if (last.channel() == hop.channel()
          && last.tag() == hop.tag()
          && exposure.labelsAt(hop.start()).nextSetBit(last.to()) == hop.from()) {
        pending.set(
            pending.size() - 1,
            new Hop(
                hop.start(),
                last.from(),
                hop.to(),
                hop.channel(),
                hop.tag(),
                hop.lane(),
                hop.hops()));
        return;
      }
    }
    pending.push(hop);
  }

  private int cutAfter(int node, int label) {
    int found = Arrays.binarySearch(cuts[node], label + 1);
    return cuts[node][found >= 0 ? found : -found - 1];
  }
}
