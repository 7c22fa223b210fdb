package frond.plan.verify;

import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.UsedForest;
import frond.plan.request.BufferModel;
import frond.topologies.model.Components;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Verifies link queues under tables that keep to a forest, in time near their size. There a packet
 * that always finds an entry and never turns back must arrive, and it climbs towards any root
 * before it descends.
 */
final class ForestProof {
  private final Routes routes;
  private final Topology topology;
  private final BitSet links;
  private final Components components;
  private final long[] destinations; // the endpoints' keys, ascending

  // The labels that channel c serves are the ranges [bounds[i], bounds[i + 1]) for the even i from
  // firstBound[c] up to firstBound[c + 1]. They ascend and do not wrap.
  private final int[] firstBound;
  private final IntArrayList bounds = new IntArrayList();

  private ForestProof(Routes routes, BitSet links) {
    this.routes = routes;
    this.links = links;
    topology = routes.topology();
    components = new Components(topology);
    destinations =
        Arrays.stream(topology.endpoints())
            .mapToLong(node -> key(node, routes.label(node)))
            .sorted()
            .toArray();
    firstBound = new int[topology.channelCount() + 1];
  }

  /** The proof, or empty where the tables are not of this kind or have a flaw. */
  static Optional<Verification> of(Plan plan) {
    Topology topology = plan.topology();
    Optional<BitSet> links =
        plan.buffers() == BufferModel.LINK && plan.routes().groups() == 0 && !plan.classes().drops()
            ? UsedForest.of(plan.routes())
            : Optional.empty();
    Reachability reachability = new Reachability(topology);
    if (links.isEmpty()
        || !reachability.followsComponents()
        || Arrays.stream(topology.endpoints())
            .anyMatch(node -> topology.isHost(node) && topology.degree(node) > 1)) {
      return Optional.empty();
    }
    ForestProof proof = new ForestProof(plan.routes(), links.get());
    boolean delivers =
        IntStream.range(0, topology.nodeCount()).allMatch(proof::readsWithoutGap)
            && IntStream.range(0, topology.channelCount()).noneMatch(proof::turnsBack);
    return delivers
        ? Optional.of(
            new Verification(
                new Delivery(reachability.joinedPairs(), reachability.cutOff(), List.of()),
                proof.order(Buffers.of(plan))))
        : Optional.empty();
  }

  /** Sorts a node's labels by channel, and tells whether all that it may be asked for are there. */
  private boolean readsWithoutGap(int node) {
    List<IntervalTable.Entry> ranges = unwrapped(routes.table(node));
    int covered = 0;
    for (IntervalTable.Entry range : ranges) {
      if (holdsDestination(covered, range.from(), node, node)) {
        return false;
      }
      covered = range.to();
    }
    if (ranges.stream()
        .anyMatch(range -> !topology.carries(topology.channel(node, range.port())))) {
      return false;
    }
    ranges.sort((a, b) -> Integer.compare(a.port(), b.port()));
    int at = 0;
    for (int port = 0; port < topology.degree(node); port++) {
      for (; at < ranges.size() && ranges.get(at).port() == port; at++) {
        bounds.add(ranges.get(at).from());
        bounds.add(ranges.get(at).to());
      }
      firstBound[topology.channel(node, port) + 1] = bounds.size();
    }
    return !holdsDestination(covered, topology.nodeCount(), node, node);
  }

  private List<IntervalTable.Entry> unwrapped(IntervalTable table) {
    List<IntervalTable.Entry> ranges = new ArrayList<>();
    for (IntervalTable.Entry entry : table.entries()) {
      if (entry.from() < entry.to()) {
        ranges.add(entry);
      } else {
        ranges.add(0, new IntervalTable.Entry(0, entry.to(), entry.port()));
        ranges.add(new IntervalTable.Entry(entry.from(), topology.nodeCount(), entry.port()));
      }
    }
    return ranges;
  }

  /** Whether both ends of a link send some third node's packets to each other. */
  private boolean turnsBack(int channel) {
    int back = topology.reverse(channel);
    int there = firstBound[channel];
    int here = firstBound[back];
    while (channel < back && there < firstBound[channel + 1] && here < firstBound[back + 1]) {
      int from = Math.max(bounds.getInt(there), bounds.getInt(here));
      int to = Math.min(bounds.getInt(there + 1), bounds.getInt(here + 1));
      if (holdsDestination(from, to, topology.tail(channel), topology.head(channel))) {
        return true;
      }
      if (bounds.getInt(there + 1) == to) {
        there += 2;
      } else {
        here += 2;
      }
    }
    return false;
  }

  /** Whether a label in [from, to) is that of an endpoint connected to a and b, and not theirs. */
  private boolean holdsDestination(int from, int to, int a, int b) {
    if (from >= to) {
      return false;
    }
    int found = Arrays.binarySearch(destinations, key(a, from));
    int at = found >= 0 ? found : -found - 1;
    for (; at < destinations.length && destinations[at] < key(a, to); at++) {
      int label = (int) destinations[at];
      if (label != routes.label(a) && label != routes.label(b)) {
        return true;
      }
    }
    return false;
  }

  private long key(int nodeInComponent, int label) {
    return (long) components.of(nodeInComponent) << Integer.SIZE | label;
  }

  private Verdict order(Buffers buffers) {
    return new Verdict.DeadlockFree(
        buffers.count(),
        () ->
            upThenDown()
                .filter(buffers::exists)
                .boxed()
                .flatMap(
                    pool ->
                        IntStream.range(0, buffers.lanes())
                            .mapToObj(lane -> buffers.buffer(pool, lane))));
  }

  private IntStream upThenDown() {
    IntArrayList down = new IntArrayList();
    BitSet reached = new BitSet();
    for (int root = 0; root < topology.nodeCount(); root++) {
      if (!reached.get(root)) {
        int at = down.size();
        addChannels(root, -1, down);
        for (; at < down.size(); at++) {
          reached.set(topology.head(down.getInt(at)));
          addChannels(topology.head(down.getInt(at)), topology.portIn(down.getInt(at)), down);
        }
      }
    }
    IntStream up = IntStream.range(0, down.size()).map(down::peekInt).map(topology::reverse);
    return IntStream.concat(up, down.intStream());
  }

  private void addChannels(int node, int portToParent, IntArrayList down) {
    for (int port = 0; port < topology.degree(node); port++) {
      if (port != portToParent && links.get(topology.linkOf(topology.channel(node, port)))) {
        down.add(topology.channel(node, port));
      }
    }
  }
}
