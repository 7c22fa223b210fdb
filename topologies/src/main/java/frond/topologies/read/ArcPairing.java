package frond.topologies.read;

import frond.topologies.model.Link;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Joins opposite arcs into links, each at the place of its first arc. */
final class ArcPairing {
  private record Way(Link.End from, Link.End to) {}

  private final List<Link> links;
  private final BitSet unpaired;
  private final BitSet absorbed = new BitSet();

  /** Takes over {@code links}, of which {@code arcs} marks those that are only one direction. */
  ArcPairing(List<Link> links, BitSet arcs) {
    this.links = links;
    unpaired = arcs;
    // Between parallel cables the ports decide, and where they do not, the order in the file.
    pairBy(end -> end);
    if (links.stream().anyMatch(l -> l.a().portName() != null || l.b().portName() != null)) {
      pairBy(end -> new Link.End(end.node(), null));
    }
  }

  int pairs() {
    return absorbed.cardinality();
  }

  int loneArcs() {
    return unpaired.cardinality();
  }

  List<Link> links(boolean loneArcsAreOneWay) {
    List<Link> result = new ArrayList<>();
    for (int at = absorbed.nextClearBit(0); at < links.size(); at = absorbed.nextClearBit(at + 1)) {
      Link link = links.get(at);
      boolean oneWay = loneArcsAreOneWay && unpaired.get(at);
      result.add(oneWay ? new Link(link.a(), link.b(), link.forward(), null) : link);
    }
    return result;
  }

  private void pairBy(UnaryOperator<Link.End> identity) {
    Map<Way, Deque<Integer>> waiting = new HashMap<>();
    for (int at = unpaired.nextSetBit(0); at >= 0; at = unpaired.nextSetBit(at + 1)) {
      Link arc = links.get(at);
      Link.End from = identity.apply(arc.a());
      Link.End to = identity.apply(arc.b());
      Deque<Integer> opposites = waiting.get(new Way(to, from));
      if (opposites == null || opposites.isEmpty()) {
        waiting.computeIfAbsent(new Way(from, to), way -> new ArrayDeque<>(1)).add(at);
      } else {
        join(opposites.remove(), at);
      }
    }
  }

  private void join(int first, int second) {
    Link there = links.get(first);
    Link back = links.get(second);
    Link.End a = there.a().portName() == null ? back.b() : there.a();
    Link.End b = there.b().portName() == null ? back.a() : there.b();
    links.set(first, new Link(a, b, there.forward(), back.forward()));
    unpaired.clear(first);
    unpaired.clear(second);
    absorbed.set(second);
  }
}
