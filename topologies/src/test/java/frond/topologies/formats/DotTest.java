package frond.topologies.formats;

import static frond.topologies.testing.Reading.assertRefused;
import static frond.topologies.testing.Reading.hosts;
import static frond.topologies.testing.Reading.links;
import static frond.topologies.testing.Reading.load;
import static frond.topologies.testing.Reading.names;
import static frond.topologies.testing.Reading.read;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.model.Coordinates;
import frond.topologies.model.Link;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DotTest {
  @Test
  void aSubgraphThatIsOpenedAgainKeepsItsNodesAndDefaults() {
    Topology topology =
        read(
            "graph { subgraph s { node [role=host] a } edge [weight=2] subgraph s { b } subgraph t { subgraph s { c } } subgraph s {} -- subgraph t {} }");
    assertThat(links(topology)).isEqualTo("a-c:2 b-c:2");
    assertThat(hosts(topology)).containsExactly("a", "b");
  }

  @Test
  void numericLabelsArePointedOut() {
    Loaded loaded = load("graph { a -- b [label=\"9.5\"] }");
    assertThat(links(loaded.topology())).isEqualTo("a-b");
    assertThat(loaded.notes()).anyMatch(note -> note.contains("not taken as weights"));
  }

  @Test
  void readsChainsSubgraphsAndScopedDefaults() {
    Topology topology =
        read(
            """
            /* a fabric */ Graph "my net" {
              rankdir=LR // layout only
              edge [cost=2]
              subgraph cluster_0 { node [type=host]; edge [cost=9]; h1, h2 }
              a -- b -- {h1 h2} [label=<<b>x</b>>]
              a--"c" + "d" [cost=3; color=red][penwidth=1]
              a -- h1 [style=invis]
              a [pos="1.5,2!"]
            }
            """);
    assertThat(links(topology)).isEqualTo("a-b:2 b-h1:2 b-h2:2 a-cd:3");
    assertThat(hosts(topology)).containsExactly("h1", "h2");
    assertThat(topology.node(2).coordinates()).isEqualTo(new Coordinates.Planar(1.5, 2));
  }

  @Test
  void strictMergesRepeatedEdges() {
    assertThat(links(read("strict graph { a -- b; b -- a [weight=3] }"))).isEqualTo("a-b:3");
    assertThat(links(read("graph { a -- b; b -- a }"))).isEqualTo("a-b b-a");
  }

  @Test
  void arcsOfParallelCablesArePairedByPort() {
    Topology topology =
        read(
            """
            digraph { a:p1 -> b:q1:n [cost=1]; a -> b [src_port=p2, dst_port=q2, cost=2]
                      b:q2 -> a:p2 [cost=3];   b:q1 -> a:p1 [cost=4] }
            """);
    assertThat(links(topology)).isEqualTo("a-b:1/4 a-b:2/3");
    assertThat(topology.links()).map(Link::b).map(Link.End::portName).containsExactly("q1", "q2");
  }

  @Test
  void readsOddNames() {
    assertThat(names(read("graph { -1.5 -- \"a \\\"b\\\" #\\\nc\" -- é; \"node\" }")))
        .containsExactly("-1.5", "a \"b\" #c", "é", "node");
  }

  @Test
  void faultsAreBlamedOnTheirLine() {
    assertRefused("graph {\na -> b }", 2, "'--' in a graph");
    assertRefused("graph {\nleaf-1 -- b }", 2, "needs quotes");
    assertRefused("graph {\na -- b\n[cost=-1] }", 3, "negative");
    assertRefused("graph {\na -- b [delay=\"3 miles\"] }", 2, "unit 'miles'");
    assertRefused("graph {\na -- b\n", 2, "cut off");
    assertRefused("digraph G", 1, "cut off");
    assertRefused("graph {\n" + "{".repeat(100_000), 2, "nested deeper");
    String many =
        IntStream.range(0, 5000).mapToObj(n -> "n" + n).collect(Collectors.joining(" ", "{", "}"));
    assertRefused("graph {\n" + many + " -- " + many + "}", 2, "limit of 20,000,000 links");
  }
}
