package frond.benchmarks;

import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Turns;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Verifier;
import frond.routing.planner.Planner;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How many classes {@code fewest} needs on shortest routes, with names and file order shuffled. */
public final class ClassCounts {
  private ClassCounts() {}

  public static void main(String[] args) {
    measure("mesh:16x16", 1);
    measure("hypercube:8", 1);
    measure("ring:64", 2);
    measure("torus:8x8", 2);
    measure("torus:16x16", 2);
    measure("random-regular:256,4,1", 3);
    measure("random-regular:1024,4,1", 4);
    String world = "../shared/data/topologies/topohub/backbone-world.json";
    measure(Measure.ROOT.resolve(world).toString(), 16);
  }

  private static void measure(String spec, int mostClasses) {
    Topology topology = shuffled(Topologies.get(spec));
    for (Scheme scheme : List.of(Scheme.SHORTEST, Scheme.COMPACT)) {
      RoutingRequest routing = RoutingRequest.of(scheme);
      Routes routes = Router.route(topology, routing, Progress.NONE);
      ClassRequest fewest = ClassRequest.DEFAULT;
      Plan queues = proved(routes, routing, fewest);
      Measure.atMost(topology.name() + ", " + scheme, queues.classes().count(), mostClasses);
      int rules = queues.classes() instanceof Turns turns ? turns.turns().size() : 0;
      System.out.printf(
          Locale.ROOT,
          "  %,d turn rules; node pools need %d classes, and a class a hop makes %d%n",
          rules,
          proved(routes, routing, fewest.withBuffers(BufferModel.NODE)).classes().count(),
          proved(routes, routing, fewest.withScheme(ClassScheme.HOPS)).classes().count());
    }
  }

  private static Plan proved(Routes routes, RoutingRequest routing, ClassRequest classes) {
    Plan plan = Planner.plan(routes, routing, classes, Progress.NONE);
    if (!Verifier.verify(plan, Progress.NONE).passed()) {
      throw new IllegalStateException(routes.topology().name() + " fails under " + classes);
    }
    return plan;
  }

  private static Topology shuffled(Topology topology) {
    Random random = new Random(1);
    int[] place = IntArrays.shuffle(IntStream.range(0, topology.nodeCount()).toArray(), random);
    List<Link> links =
        topology.links().stream()
            .map(
                l ->
                    Link.between(
                        place[l.a().node()], place[l.b().node()], l.forward(), l.backward()))
            .collect(Collectors.toList());
    Collections.shuffle(links, random);
    Node[] nodes = new Node[place.length];
    Arrays.setAll(nodes, node -> Node.ofSwitch(String.valueOf(node)));
    return new Topology(topology.name(), List.of(nodes), links);
  }
}
