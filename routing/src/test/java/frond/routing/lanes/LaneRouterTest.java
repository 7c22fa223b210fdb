package frond.routing.lanes;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.Plan;
import frond.plan.request.ClassRequest;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Verifier;
import frond.routing.planner.Planner;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaneRouterTest {
  private static final RoutingRequest BRIEF = RoutingRequest.DEFAULT.withEffort(0.005);

  @ParameterizedTest
  @CsvSource({
    "ring:7, 1",
    "ring:8, 2",
    "torus:4x5, 1",
    "torus:3x3x3, 3",
    "'random-regular:24,3,1', 1",
    "'random-regular:30,4,2', 4"
  })
  void noLaneHasACycleWithMulticastAndEveryAddress(String spec, int lanes) {
    Topology whole = withHosts(spec, 2);
    int failed = new Random(lanes).nextInt(Topologies.get(spec).linkCount());
    for (Topology fabric : List.of(whole, whole.withLinksDown(link -> link == failed))) {
      LaneRoutes routes = LaneRouter.route(fabric, lanes, 3, BRIEF, Progress.NONE);
      assertThat(routes.laneCount()).isLessThanOrEqualTo(lanes);
      assertThat(new CycleDetector<>(waits(fabric, routes, 3)).detectCycles()).isFalse();
      assertThat(routes.spread()).isEqualTo(pairByPair(fabric, routes));
    }
  }

  @Test
  void aTorusOnOneLaneIsLoadedNoMoreThanInDimensionOrder() {
    // In a ring of 6 that no route passes at one switch, 7 of 36 pairs share the busiest link.
    LaneRoutes routes = LaneRouter.route(withHosts("torus:6x6", 1), 1, 1, BRIEF, Progress.NONE);
    assertThat(routes.spread().busiestLink()).isLessThanOrEqualTo(7 * 6);
  }

  @ParameterizedTest
  @CsvSource({"'fattree:6,3', 51", "'leafspine:6,4,4', 20"})
  void aFatTreeIsFreeOfCollisionsAndEachAddressHasItsOwnPath(String spec, int hostsElsewhere) {
    LaneRoutes routes = LaneRouter.route(Topologies.get(spec), 4, 2, BRIEF, Progress.NONE);
    assertThat(routes.spread()).isEqualTo(new Spread(hostsElsewhere, 1));
    assertThat(routes.laneCount()).isOne();
    assertThat(routes.shareWithSeveralPaths()).isOne();
  }

  @ParameterizedTest
  @CsvSource({"0", "2"})
  void balancedSinglePathsInOneClassComeFromTheSameSearch(int hosts) {
    Plan plan =
        Planner.plan(
            withHosts("torus:6x6", hosts),
            BRIEF.withScheme(Scheme.BALANCED).withPaths(1),
            ClassRequest.DEFAULT.withMaxClasses(1),
            Progress.NONE);
    assertThat(Verifier.verify(plan, Progress.NONE).passed()).isTrue();
    assertThat(plan.laneCount()).isOne();
    assertThat(LaneRoutes.of(plan.routes()).spread().busiestLink())
        .isLessThanOrEqualTo(7 * 6 * Math.max(1, hosts * hosts));
  }

  private static Topology withHosts(String spec, int hosts) {
    return Topologies.load(spec, ReadOptions.DEFAULT.withHosts(hosts)).topology();
  }

  private static List<Integer> channels(
      Topology fabric, LaneRoutes routes, int source, int host, int address) {
    List<Integer> path = new ArrayList<>();
    for (int at = fabric.neighbour(source, 0); at != fabric.neighbour(host, 0); ) {
      int channel = fabric.channel(at, routes.port(at, host, address));
      assertThat(fabric.carries(channel) && !path.contains(channel)).isTrue();
      path.add(channel);
      at = fabric.head(channel);
    }
    return path;
  }

  /** Its vertices are a channel and a lane. */
  private static Graph<List<Integer>, DefaultEdge> waits(
      Topology fabric, LaneRoutes routes, int addresses) {
    Graph<List<Integer>, DefaultEdge> waits = new DefaultDirectedGraph<>(DefaultEdge.class);
    for (int host : fabric.endpoints()) {
      int lane = routes.laneInto(fabric.neighbour(host, 0));
      for (int source : fabric.endpoints()) {
        for (int address = 0; address < addresses; address++) {
          List<Integer> path = channels(fabric, routes, source, host, address);
          for (int hop = 1; hop < path.size(); hop++) {
            Graphs.addEdgeWithVertices(
                waits, List.of(path.get(hop - 1), lane), List.of(path.get(hop), lane));
          }
        }
      }
    }
    MulticastTree tree = routes.multicastTree().orElseThrow();
    for (int node : tree.portsBetweenHosts().keySet()) {
      for (int from : tree.portsAt(node).toArray()) {
        int in = fabric.reverse(fabric.channel(node, from));
        for (int to : tree.portsAt(node).filter(port -> port != from).toArray()) {
          Graphs.addEdgeWithVertices(waits, List.of(in, 0), List.of(fabric.channel(node, to), 0));
        }
      }
    }
    return waits;
  }

  private static Spread pairByPair(Topology fabric, LaneRoutes routes) {
    int[] hosts = new SwitchGraph(fabric).hosts;
    Map<Integer, Integer> loads = new HashMap<>();
    int worst = 0;
    for (int shift = 1; shift < hosts.length; shift++) {
      Map<Integer, Integer> flows = new HashMap<>();
      for (int at = 0; at < hosts.length; at++) {
        int host = hosts[(at + shift) % hosts.length];
        for (int channel : channels(fabric, routes, hosts[at], host, 0)) {
          loads.merge(channel, 1, Integer::sum);
          worst = Math.max(worst, flows.merge(channel, 1, Integer::sum));
        }
      }
    }
    return new Spread(loads.values().stream().reduce(0, Math::max), worst);
  }
}
