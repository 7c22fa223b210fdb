package frond.plan.testing;

import frond.plan.ClassRule;
import frond.plan.IntervalTable;
import frond.plan.LaneMap;
import frond.plan.Plan;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.plan.ServiceLevels;
import frond.plan.Turns;
import frond.plan.request.BufferModel;
import frond.topologies.GraphView;
import frond.topologies.model.Arc;
import frond.topologies.model.Link;
import frond.topologies.model.Metric;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.testing.TestTopologies;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.EdgeReversedGraph;
import org.jgrapht.graph.MaskSubgraph;

/** Plans of every shape that the one question allows, sound or not, made with no scheme. */
public final class RandomPlans {
  private RandomPlans() {}

  /** Levels by pair, and lanes by turn, of which a few may drop. */
  public static ServiceLevels levels(Routes routes, int lanes, Random random) {
    int levels = 1 + random.nextInt(4);
    boolean drops = random.nextInt(3) == 0;
    LaneMap[] maps = new LaneMap[1 + random.nextInt(12)];
    Arrays.setAll(
        maps,
        at ->
            LaneMap.of(
                level -> drops && random.nextInt(12) == 0 ? LaneMap.DROP : random.nextInt(lanes)));
    int salt = random.nextInt(3);
    return new ServiceLevels(
        routes,
        (source, destination) -> random.nextInt(levels),
        (node, in, out) -> maps[Math.floorMod(Objects.hash(node, in * salt, out), maps.length)]);
  }

  /** Switches with parallel links, and by turns hosts, one-way links and links that are down. */
  public static Topology network(Random random) {
    int switches = 1 + random.nextInt(8);
    Topology core = TestTopologies.connected(random, switches, random.nextInt(switches + 2));
    List<Node> nodes = new ArrayList<>(core.nodes());
    List<Link> links = new ArrayList<>(core.links());
    if (random.nextInt(4) == 0) {
      links.replaceAll(
          link -> random.nextInt(4) == 0 ? new Link(link.a(), link.b(), Arc.PLAIN, null) : link);
    }
    for (int racks = random.nextBoolean() ? 0 : 1 + random.nextInt(4); racks > 0; racks--) {
      int home = random.nextInt(switches);
      for (int hosts = 1 + random.nextInt(3); hosts > 0; hosts--) {
        links.add(Link.between(nodes.size(), home));
        if (random.nextInt(6) == 0) {
          links.add(Link.between(nodes.size(), random.nextInt(switches)));
        }
        nodes.add(Node.ofHost("H" + nodes.size()));
      }
    }
    boolean damaged = random.nextInt(3) == 0;
    return new Topology("any", nodes, links)
        .withLinksDown(link -> damaged && random.nextInt(6) == 0);
  }

  /** Good or damaged tables, under any kind of rule. */
  public static Plan any(Topology topology, Random random) {
    int classes = 1 + random.nextInt(5);
    Routes routes =
        routes(
            topology,
            random.nextBoolean(),
            random.nextBoolean() ? 0 : 1 + random.nextInt(4),
            random);
    List<ClassRule> rules =
        List.of(
            new ClassRule.Single(),
            new ClassRule.Hops(classes),
            new ClassRule.Structured(classes),
            new ClassRule.Destination(topology.nodeCount()),
            turns(topology, classes, random),
            levels(routes, classes, random));
    return new Plan(
        "any",
        Metric.HOPS,
        routes,
        random.nextInt(3) == 0 ? BufferModel.NODE : BufferModel.LINK,
        rules.get(random.nextInt(rules.size())));
  }

  /**
   * Routes of fewest hops, with weighted sets of ports if asked, and then so many random faults.
   */
  public static Routes routes(Topology topology, boolean multipath, int faults, Random random) {
    int nodes = topology.nodeCount();
    PortSet[][] ports = new PortSet[nodes][nodes];
    long seed = random.nextLong();
    for (int destination = 0; destination < nodes; destination++) {
      int[] hops = hopsTo(destination, topology);
      for (int node = 0; node < nodes; node++) {
        int at = node;
        int[] nearer =
            IntStream.range(0, topology.degree(at))
                .filter(
                    port ->
                        topology.carries(topology.channel(at, port))
                            && hops[at] > 0
                            && hops[topology.neighbour(at, port)] == hops[at] - 1)
                .filter(port -> hops[at] == 1 || !topology.isHost(topology.neighbour(at, port)))
                .toArray();
        // The same candidates give the same choice, so that hosts at one switch are treated alike.
        ports[node][destination] =
            some(nearer, multipath, new Random(seed + Arrays.hashCode(nearer) * 7919L + node));
      }
    }
    for (int fault = 0; fault < faults; fault++) {
      int node = random.nextInt(nodes);
      ports[node][random.nextInt(nodes)] =
          some(
              IntStream.range(0, topology.degree(node))
                  .filter(port -> random.nextBoolean())
                  .toArray(),
              multipath,
              random);
    }
    int shift = random.nextInt(nodes);
    int[] labels = IntStream.range(0, nodes).map(node -> (node + shift) % nodes).toArray();
    return new Routes(
        topology, labels, Arrays.stream(ports).map(row -> table(row, labels)).toList());
  }

  private static IntervalTable table(PortSet[] byNode, int[] labels) {
    return IntervalTable.of(
        IntStream.range(0, labels.length)
            .filter(node -> byNode[node] != null)
            .mapToObj(
                node ->
                    new IntervalTable.Entry(
                        labels[node], (labels[node] + 1) % labels.length, byNode[node]))
            .toList());
  }

  private static PortSet some(int[] ports, boolean multipath, Random random) {
    IntArrays.shuffle(ports, random);
    int count = multipath ? Math.max(1, ports.length - random.nextInt(2)) : 1;
    return ports.length == 0
        ? null
        : PortSet.weighted(Arrays.copyOf(ports, count), random.ints(count, 1, 3).toArray());
  }

  private static int[] hopsTo(int destination, Topology topology) {
    var reversed =
        new EdgeReversedGraph<>(
            new MaskSubgraph<>(
                GraphView.directed(topology),
                node -> false,
                channel ->
                    topology.isHost(topology.head(channel))
                        && topology.head(channel) != destination));
    var paths = new BFSShortestPath<>(reversed).getPaths(destination);
    return IntStream.range(0, topology.nodeCount())
        .mapToObj(paths::getPath)
        .mapToInt(path -> path == null ? -1 : path.getLength())
        .toArray();
  }

  public static Turns turns(Topology topology, int classes, Random random) {
    List<Turns.Turn> turns = new ArrayList<>();
    boolean hostsToo = random.nextBoolean();
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int node = topology.tail(channel);
      for (int current = 0; current < classes && (hostsToo || !topology.isHost(node)); current++) {
        int portIn = Turns.ANY_PORT + random.nextInt(topology.degree(node) + 2);
        turns.add(
            new Turns.Turn(
                node, portIn, topology.portOut(channel), current, random.nextInt(classes)));
      }
    }
    return new Turns(turns);
  }
}
