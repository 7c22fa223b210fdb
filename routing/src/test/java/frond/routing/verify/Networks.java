package frond.routing.verify;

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

/** Networks for the tests of classes and of the verifier. */
public final class Networks {
  private Networks() {}

  /** Some have parallel, one-way or weightless links, hosts with two links, or several parts. */
  public static Topology untidy(Random random, int mostSwitches) {
    int switches = 1 + random.nextInt(mostSwitches);
    Topology core = TestTopologies.connected(random, switches, random.nextInt(switches + 1));
    if (random.nextInt(3) == 0) {
      core = TestTopologies.weighted(core, random, 3);
    }
    boolean oneWay = random.nextInt(4) == 0;
    boolean broken = random.nextInt(5) == 0;
    List<Link> links = new ArrayList<>();
    for (Link link : core.links()) {
      if (!broken || random.nextInt(5) > 0) {
        Arc back = oneWay && random.nextBoolean() ? null : link.backward();
        links.add(new Link(link.a(), link.b(), link.forward(), back));
      }
    }
    List<Node> nodes = new ArrayList<>(core.nodes());
    int hosts = random.nextInt(3) == 0 ? 2 + random.nextInt(2 * switches) : 0;
    boolean multiHomed = random.nextInt(3) == 0;
    for (int host = 0; host < hosts; host++) {
      for (int homes = multiHomed ? 1 + random.nextInt(2) : 1; homes > 0; homes--) {
        links.add(Link.between(nodes.size(), random.nextInt(switches)));
      }
      nodes.add(Node.ofHost("H" + host));
    }
    return new Topology("untidy", nodes, links);
  }

  /** The same network with its nodes and links in a random order. */
  public static Topology shuffled(Topology topology, Random random) {
    List<Integer> place =
        new ArrayList<>(IntStream.range(0, topology.nodeCount()).boxed().toList());
    Collections.shuffle(place, random);
    List<Node> nodes = new ArrayList<>(topology.nodes());
    IntStream.range(0, nodes.size())
        .forEach(node -> nodes.set(place.get(node), topology.node(node)));
    List<Link> links = new ArrayList<>();
    for (Link link : topology.links()) {
      int a = place.get(link.a().node());
      links.add(Link.between(a, place.get(link.b().node()), link.forward(), link.backward()));
    }
    Collections.shuffle(links, random);
    return new Topology(topology.name(), nodes, links);
  }
}
