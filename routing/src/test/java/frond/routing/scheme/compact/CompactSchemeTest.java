package frond.routing.scheme.compact;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.plan.request.Search;
import frond.routing.judge.Judge;
import frond.routing.path.Distances;
import frond.routing.path.LengthGraph;
import frond.routing.scheme.Networks;
import frond.routing.scheme.Oracle;
import frond.topologies.Topologies;
import frond.topologies.model.Link;
import frond.topologies.model.Metric;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompactSchemeTest {
  private static final Search NO_SEARCH = new Search(1, 0);

  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  private static CompactScheme.Result route(Topology topology, Search search) {
    return CompactScheme.route(
        Distances.of(new Costs(topology, Metric.COST), Progress.NONE), search, Progress.NONE);
  }

  private static Topology shuffled(String spec) {
    return Networks.shuffled(Topologies.get(spec), new Random(spec.hashCode()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "line:9",
        "ring:3",
        "ring:4",
        "ring:5",
        "ring:12",
        "tree:3,3",
        "mesh:2x2",
        "mesh:2x7",
        "mesh:6x9",
        "mesh:3x4x5",
        "hypercube:3",
        "hypercube:6",
        "torus:4x4",
        "torus:3x7"
      })
  void knownShapesGetOneIntervalAPort(String spec) {
    Topology topology = shuffled(spec);
    CompactScheme.Result result = route(topology, NO_SEARCH);
    assertThat(result.searched()).isFalse();
    assertThat(result.routes().entries())
        .isEqualTo(topology.channelCount())
        .isEqualTo(result.lowerBound());
    Oracle.assertShortest(result.routes());
  }

  @ParameterizedTest
  @ValueSource(strings = {"line:9", "mesh:4x5", "hypercube:4"})
  void linesMeshesAndHypercubesAreLinear(String spec) {
    Routes routes = route(shuffled(spec), NO_SEARCH).routes();
    assertThat(Judge.judge(routes, Metric.HOPS, null, Progress.NONE).linear()).isTrue();
  }

  @Test
  void aTorusPaysOnlyWhereARowWraps() {
    Routes routes = route(shuffled("torus:8x8"), NO_SEARCH).routes();
    assertThat(routes.entries()).isEqualTo(288);
    Oracle.assertShortest(routes);
    Oracle.assertShortest(route(shuffled("torus:5x6x3"), NO_SEARCH).routes());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aGridWithLinksSwappedIsNotTakenForOne(int seed) {
    Topology grid = Topologies.get(seed % 2 == 0 ? "torus:5x5" : "mesh:4x5");
    List<Link> links = new ArrayList<>(grid.links());
    Link one = links.remove(seed % links.size());
    Link other = links.remove(seed * 7 % links.size());
    if (one.a().node() != other.b().node() && other.a().node() != one.b().node()) {
      links.add(Link.between(one.a().node(), other.b().node()));
      links.add(Link.between(other.a().node(), one.b().node()));
    }
    Oracle.assertShortest(route(new Topology("near", grid.nodes(), links), NO_SEARCH).routes());
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 6, 8})
  void aFatTreeNeedsAnEntryForEachPortDownAndOneUp(int ports) {
    Topology switches = Topologies.get("fattree:" + ports);
    assertThat(FatTree.orders(new Adjacency(LengthGraph.of(new Costs(switches, Metric.HOPS)))))
        .isNotEmpty();
    List<Node> nodes = new ArrayList<>(switches.nodes());
    List<Link> links = new ArrayList<>(switches.links());
    int half = ports / 2;
    int hosts = ports * half * half;
    for (int host = 0; host < hosts; host++) {
      links.add(Link.between(nodes.size(), host / half));
      nodes.add(Node.ofHost("H" + host));
    }
    Topology topology = Networks.shuffled(new Topology("fat", nodes, links), new Random(ports));
    CompactScheme.Result result = route(topology, NO_SEARCH);
    int edgeAndAggregation = 2 * ports * half * (half + 1);
    assertThat(result.routes().entries())
        .isEqualTo(hosts + edgeAndAggregation + half * half * ports)
        .isEqualTo(result.lowerBound());
    Oracle.assertShortest(result.routes());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void tinyNetworksGetTheOptimum(int seed) {
    Random random = new Random(seed * 7919L);
    int nodes = 5 + seed % 4;
    Topology plain = TestTopologies.connected(random, nodes, 2 + random.nextInt(nodes));
    Topology topology = seed % 3 == 0 ? plain : TestTopologies.weighted(plain, random, 4);
    CompactScheme.Result result = route(topology, Search.DEFAULT);
    long optimum = new Exhaustive(topology).fewestEntries();
    assertThat(result.routes().entries()).isEqualTo(optimum);
    assertThat(result.lowerBound()).isLessThanOrEqualTo(optimum);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theLowerBoundIsOne(int seed) {
    CompactScheme.Result result = route(Networks.broken(seed), Search.DEFAULT);
    assertThat(result.lowerBound()).isLessThanOrEqualTo(result.routes().entries());
  }

  @Test
  void searchHelpsAndTheSeedMatters() {
    Topology topology = Topologies.get("random-regular:60,4,3");
    Routes one = route(topology, new Search(1, 0.05)).routes();
    Routes other = route(topology, new Search(2, 0.05)).routes();
    assertThat(one.entries()).isLessThan(route(topology, NO_SEARCH).routes().entries());
    assertThat(IntStream.range(0, 60)).anyMatch(node -> one.label(node) != other.label(node));
  }

  @Test
  void copesWithMorePortsThanAWordHasBits() {
    StringBuilder wheel = new StringBuilder("hub-0");
    IntStream.range(1, 80)
        .forEach(
            at ->
                wheel.append(
                    " hub-%d %d-%d".formatted(at, at, at * 7 % 80 == at ? 0 : at * 7 % 80)));
    Oracle.assertShortest(route(TestTopologies.of(wheel.toString()), new Search(1, 0.02)).routes());
  }
}
