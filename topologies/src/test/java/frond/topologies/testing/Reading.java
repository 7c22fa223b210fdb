package frond.topologies.testing;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.topologies.Topologies;
import frond.topologies.model.Arc;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;

/** Reads a text as a file called "f", and shows the result briefly. */
public final class Reading {
  private Reading() {}

  public static Loaded load(String text) {
    return load(text, ReadOptions.DEFAULT);
  }

  public static Loaded load(String text, ReadOptions options) {
    return Topologies.read(Source.of("f", text), options);
  }

  public static Topology read(String text) {
    return load(text).topology();
  }

  public static void assertRefused(String text, int line, String cause) {
    assertThatThrownBy(() -> load(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("f: line " + line + ": ")
        .hasMessageContaining(cause);
  }

  public static List<String> names(Topology topology) {
    return topology.nodes().stream().map(Node::name).toList();
  }

  public static List<String> hosts(Topology topology) {
    return topology.nodes().stream()
        .filter(n -> n.role() == Node.Role.HOST)
        .map(Node::name)
        .toList();
  }

  /** As in "a-b a-c:2 b-c:1/3 c>d": both ways, with a weight, with two, and one way. */
  public static String links(Topology topology) {
    return topology.links().stream()
        .map(link -> show(topology, link))
        .collect(Collectors.joining(" "));
  }

  private static String show(Topology topology, Link link) {
    Arc back = link.backward();
    String ends =
        topology.nodeName(link.a().node())
            + (back == null ? ">" : "-")
            + topology.nodeName(link.b().node());
    if (back != null && !weight(back).equals(weight(link.forward()))) {
      return ends + ":" + weight(link.forward()) + "/" + weight(back);
    }
    return link.forward().weight() == null ? ends : ends + ":" + weight(link.forward());
  }

  private static String weight(Arc arc) {
    return arc.weight() == null
        ? ""
        : BigDecimal.valueOf(arc.weight()).stripTrailingZeros().toPlainString();
  }
}
