package frond.routing.scheme;

import frond.topologies.model.Arc;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Awkward networks for the schemes' tests. */
public final class Networks {
  private Networks() {}

  /** Two-way links, often parallel, with by turns zero weights, hosts and missing links. */
  public static Topology untidy(int seed) {
    Random random = new Random(seed * 7919L);
    int nodes = 1 + random.nextInt(18);
    Topology topology = TestTopologies.connected(random, nodes, random.nextInt(nodes + 2));
    if (random.nextInt(3) == 0) {
      topology = withHosts(topology, random);
    }
    if (random.nextBoolean()) {
      topology = TestTopologies.weighted(topology, random, 3);
    }
    if (!topology.hasHosts() && random.nextInt(3) == 0) {
      topology = topology.withoutLinks(link -> random.nextInt(4) == 0);
    }
    return topology;
  }

  /** The same, with one-way links and missing links anywhere, so that no tree need span it. */
  public static Topology broken(int seed) {
    Random random = new Random(seed * 104729L);
    Topology topology = untidy(seed).withoutLinks(link -> random.nextInt(6) == 0);
    List<Link> links = new ArrayList<>();
    for (Link link : topology.links()) {
      Arc back = seed % 2 == 0 && random.nextInt(4) == 0 ? null : link.backward();
      links.add(new Link(link.a(), link.b(), link.forward(), back));
    }
    return new Topology("broken", topology.nodes(), links);
  }

  private static Topology withHosts(Topology switches, Random random) {
    List<Node> nodes = new ArrayList<>(switches.nodes());
    List<Link> links = new ArrayList<>(switches.links());
    for (int host = 1 + random.nextInt(8); host > 0; host--) {
      for (int homes = 1 + random.nextInt(3) / 2; homes > 0; homes--) {
        links.add(Link.between(nodes.size(), random.nextInt(switches.nodeCount())));
      }
      nodes.add(Node.ofHost("H" + host));
    }
    return shuffled(new Topology("hosts", nodes, links), random);
  }

  /** The same network with its names, nodes and links in another order. */
  public static Topology shuffled(Topology topology, Random random) {
    List<Integer> numbers =
        new ArrayList<>(IntStream.range(0, topology.nodeCount()).boxed().toList());
    Collections.shuffle(numbers, random);
    List<Node> nodes = new ArrayList<>(topology.nodes());
    for (int node = 0; node < nodes.size(); node++) {
      int number = numbers.get(node);
      nodes.set(
          number, topology.isHost(node) ? Node.ofHost("H" + number) : Node.ofSwitch("" + number));
    }
    List<Link> links = new ArrayList<>();
    for (Link link : topology.links()) {
      int a = numbers.get(link.a().node());
      links.add(Link.between(a, numbers.get(link.b().node()), link.forward(), link.backward()));
    }
    Collections.shuffle(links, random);
    return new Topology(topology.name(), nodes, links);
  }
}
