package frond.protocols.setup;

import frond.protocols.api.Input;
import frond.topologies.model.Components;
import frond.topologies.model.Link;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A connected part of a network as a topology of its own. Nodes and ports keep their order, and
 * links that are down are left out.
 *
 * @param nodes the numbers that its nodes have in the whole
 */
public record Part(Topology topology, List<Integer> nodes) {
  /** All parts, in the order of their first nodes. */
  public static List<Part> all(Topology whole) {
    Components components = new Components(whole);
    List<List<Integer>> nodes = lists(components.count());
    int[] numberInPart = new int[whole.nodeCount()];
    for (int node = 0; node < numberInPart.length; node++) {
      numberInPart[node] = nodes.get(components.of(node)).size();
      nodes.get(components.of(node)).add(node);
    }
    if (components.count() == 1 && whole.linksDown().isEmpty()) {
      return List.of(new Part(whole, nodes.get(0)));
    }
    List<List<Link>> links = lists(components.count());
    for (Link link : whole.withoutLinks(whole::isDown).links()) {
      int a = link.a().node();
      int b = link.b().node();
      links
          .get(components.of(a))
          .add(Link.between(numberInPart[a], numberInPart[b], link.forward(), link.backward()));
    }
    List<Part> parts = new ArrayList<>();
    for (int part = 0; part < components.count(); part++) {
      var members = nodes.get(part).stream().map(whole::node).toList();
      parts.add(new Part(new Topology(whole.name(), members, links.get(part)), nodes.get(part)));
    }
    return parts;
  }

  /** The part that holds a node. The user is told if that is not the whole. */
  public static Topology around(int node, Topology whole, Input input) {
    leaveOutOthers(node, whole, input);
    return all(whole).get(new Components(whole).of(node)).topology();
  }

  /** Tells the user of the nodes that lie in other parts than this one. */
  public static void leaveOutOthers(int node, Topology whole, Input input) {
    Components components = new Components(whole);
    input.leaveOut(
        IntStream.range(0, whole.nodeCount())
            .filter(other -> components.of(other) != components.of(node))
            .mapToObj(whole::nodeName)
            .toList(),
        "the network is disconnected and the run keeps to the part with " + whole.nodeName(node));
  }

  /** The part of the input with the most nodes. */
  public static Topology largest(Input input) {
    Topology whole = input.topology();
    Part largest =
        all(whole).stream().max(Comparator.comparingInt(part -> part.nodes().size())).orElseThrow();
    return around(largest.nodes().get(0), whole, input);
  }

  private static <T> List<List<T>> lists(int count) {
    return IntStream.range(0, count).<List<T>>mapToObj(unused -> new ArrayList<>()).toList();
  }
}
