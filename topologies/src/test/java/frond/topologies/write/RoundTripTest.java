package frond.topologies.write;

import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.model.Arc;
import frond.topologies.model.Coordinates;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.testing.Reading;
import frond.topologies.testing.TestTopologies;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RoundTripTest {
  private static final List<String> ODD_NAMES =
      List.of(
          "None",
          "node",
          "a \"b\"",
          "back\\",
          "<&>",
          "Zürich, CH",
          "#1",
          "x;y",
          "1.50",
          "source",
          "%|");

  private interface Format {
    void write(Topology topology, Writer out) throws IOException;
  }

  static IntStream seeds() {
    return IntStream.range(0, 25);
  }

  @Test
  void anEdgeListNeverPassesForCountsOrAMatrix() throws IOException {
    for (String links : List.of("4-3 1-2 2-3 4-1", "3-2 0-1 1-2", "0-1:2 1-2:3 2-3:0")) {
      assertThat(Reading.links(Reading.read(text(Writers::edgeList, TestTopologies.of(links)))))
          .isEqualTo(links);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void threeFormatsHoldEverything(int seed) throws IOException {
    Topology topology = odd(new Random(seed));
    for (Format format : List.<Format>of(Writers::json, Writers::graphMl, Writers::dot)) {
      String text = text(format, topology);
      assertThat(Reading.read(text).nodes()).as(text).isEqualTo(topology.nodes());
      assertThat(Reading.read(text).links()).as(text).isEqualTo(topology.links());
      assertThat(Losses.of(Loaded.of(topology, "test"), text)).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anEdgeListHoldsNamesParallelLinksAndWeights(int seed) throws IOException {
    Random random = new Random(seed);
    Topology shape = TestTopologies.connected(random, ODD_NAMES.size(), 30);
    Topology weighted = seed % 2 == 0 ? shape : TestTopologies.weighted(shape, random, 3);
    Topology topology =
        new Topology("t", ODD_NAMES.stream().map(Node::ofSwitch).toList(), weighted.links());
    String text = text(Writers::edgeList, topology);
    assertThat(Reading.read(text).linkCount()).as(text).isEqualTo(topology.linkCount());
    assertThat(Losses.of(Loaded.of(topology, "test"), text)).as(text).isEmpty();
  }

  @Test
  void whatAnEdgeListCannotHoldIsReported() throws IOException {
    Topology topology =
        Reading.read(
            "graph { h [type=host, x=1, y=2]; h:eth0 -- s [delay=\"1ms\"]; s -- t [oneWay=true]; lone }");
    assertThat(Losses.of(Loaded.of(topology, "test"), text(Writers::edgeList, topology)))
        .containsExactly(
            "nodes that are left out or renamed: 1 ('lone')",
            "hosts that become switches: 1 ('h')",
            "nodes that lose their coordinates: 1 ('h')",
            "link directions that lose their delay: 2",
            "ports that lose their name: 1",
            "one-way links stay one-way only if the result is read with --directed");
  }

  private static String text(Format format, Topology topology) throws IOException {
    StringWriter out = new StringWriter();
    format.write(topology, out);
    return out.toString();
  }

  private static Topology odd(Random random) {
    List<Node> nodes = new ArrayList<>();
    for (String name : ODD_NAMES) {
      Coordinates[] places = {
        null,
        new Coordinates.Planar(random.nextGaussian(), 1e-9),
        new Coordinates.Geographic(random.nextDouble(-90, 90), random.nextDouble(-180, 180))
      };
      nodes.add(
          new Node(
              name + (random.nextBoolean() ? "" : "\ttab\nline "),
              random.nextBoolean() ? Node.Role.HOST : Node.Role.SWITCH,
              places[random.nextInt(3)],
              random.nextBoolean() ? Map.of() : Map.of("Odd_Key.1", name, "ip", "10.0.0.1")));
    }
    List<Link> links = new ArrayList<>();
    for (Link link : TestTopologies.connected(random, nodes.size(), 15).links()) {
      Arc forward = arc(random);
      Arc[] backward = {null, forward, arc(random)};
      links.add(
          new Link(
              end(link.a(), random), end(link.b(), random), forward, backward[random.nextInt(3)]));
    }
    return new Topology("odd", nodes, links);
  }

  private static Link.End end(Link.End end, Random random) {
    return new Link.End(end.node(), random.nextBoolean() ? null : "n");
  }

  private static Arc arc(Random random) {
    return new Arc(value(random), value(random), value(random));
  }

  private static Double value(Random random) {
    return random.nextBoolean() ? null : Math.exp(20 * random.nextGaussian());
  }
}
