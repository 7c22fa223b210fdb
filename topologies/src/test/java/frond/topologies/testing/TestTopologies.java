package frond.topologies.testing;

import frond.topologies.model.Arc;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Small networks for tests. */
public final class TestTopologies {
  private TestTopologies() {}

  /**
   * Reads {@code "a-b b-c:5 c>d e"}: two-way and one-way links, with a weight after a colon, and
   * lone nodes. Nodes are numbered as they appear; a name that starts with H is a host's.
   */
  public static Topology of(String text) {
    List<String> names = new ArrayList<>();
    List<Link> links = new ArrayList<>();
    for (String item : text.strip().split("\\s+", -1)) {
      String[] weighted = item.split(":", -1);
      String[] ends = weighted[0].split("[->]", -1);
      Arrays.stream(ends).filter(end -> !names.contains(end)).forEachOrdered(names::add);
      if (ends.length == 2) {
        Arc arc = weighted.length > 1 ? Arc.weighing(Double.parseDouble(weighted[1])) : Arc.PLAIN;
        Arc back = weighted[0].contains(">") ? null : arc;
        links.add(Link.between(names.indexOf(ends[0]), names.indexOf(ends[1]), arc, back));
      }
    }
    List<Node> nodes =
        names.stream().map(n -> n.startsWith("H") ? Node.ofHost(n) : Node.ofSwitch(n)).toList();
    return new Topology("test", nodes, links);
  }

  /** A random tree plus {@code extraLinks} more links, which may be parallel. */
  public static Topology connected(Random random, int nodeCount, int extraLinks) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, nodeCount).boxed().toList());
    Collections.shuffle(order, random);
    List<Link> links = new ArrayList<>();
    for (int at = 1; at < nodeCount; at++) {
      links.add(Link.between(order.get(at), order.get(random.nextInt(at))));
    }
    for (int added = 0; added < extraLinks && nodeCount > 1; added++) {
      int a = random.nextInt(nodeCount);
      links.add(Link.between(a, (a + 1 + random.nextInt(nodeCount - 1)) % nodeCount));
    }
    Collections.shuffle(links, random);
    List<Node> nodes = IntStream.range(0, nodeCount).mapToObj(n -> Node.ofSwitch("" + n)).toList();
    return new Topology("random", nodes, links);
  }

  /** The same network with a whole weight from 0 to {@code most} for each direction. */
  public static Topology weighted(Topology topology, Random random, int most) {
    List<Link> links = new ArrayList<>();
    for (Link link : topology.links()) {
      Arc forward = Arc.weighing(random.nextInt(most + 1));
      links.add(new Link(link.a(), link.b(), forward, Arc.weighing(random.nextInt(most + 1))));
    }
    return new Topology(topology.name(), topology.nodes(), links);
  }
}
