package frond.topologies.formats;

import frond.topologies.read.Attributes;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.read.NodeDraft;
import frond.topologies.read.Vocabulary;
import frond.topologies.text.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * GraphML, with keys and their defaults, ports, nested graphs, and yEd's labels and positions.
 * JGraphT's importers resolve external entities, so a file could pull a local one into a label, and
 * they refuse 13 of the Topology Zoo's 276 files, or 2 with validation off.
 *
 * <p>Nested graphs are flattened. Hyperedges are refused, and so is any entity that the file
 * declares.
 */
final class GraphMlReader {
  private record Edge(XmlElement element, boolean directed) {}

  private final Draft draft;
  private final Map<String, String> keyNames = new HashMap<>();
  private final List<XmlElement> keysWithDefaults = new ArrayList<>();
  private final List<XmlElement> nodes = new ArrayList<>();
  private final List<Edge> edges = new ArrayList<>();

  private GraphMlReader(Draft draft) {
    this.draft = draft;
  }

  static void read(Source source, Draft draft) {
    XmlElement root = XmlElement.parse(source);
    if (!root.name().equals("graphml")) {
      throw root.place().bad("XML that starts with <" + root.name() + "> is not GraphML or SNDlib");
    }
    new GraphMlReader(draft).readRoot(root);
  }

  private void readRoot(XmlElement root) {
    for (XmlElement key : root.all("key")) {
      keyNames.put(key.require("id"), key.attribute("attr.name").orElse(key.require("id")));
      key.first("default").ifPresent(value -> keysWithDefaults.add(key));
    }
    XmlElement graph =
        root.first("graph").orElseThrow(() -> root.place().bad("no <graph> follows"));
    draft.notes().count("graphs after the first, left out", root.all("graph").size() - 1);
    collect(graph);
    Vocabulary vocabulary = new Vocabulary(draft, attributes(graph));
    Set<String> linked = new HashSet<>();
    for (Edge edge : edges) {
      End from = end(edge.element(), "source");
      End to = end(edge.element(), "target");
      linked.add(from.id());
      linked.add(to.id());
      Direction direction = edge.directed() ? Direction.ARC : Direction.BOTH;
      vocabulary.link(from, to, direction, attributes(edge.element()));
    }
    List<String> groups = new ArrayList<>();
    for (XmlElement element : nodes) {
      String id = element.require("id");
      if (element.first("graph").isPresent() && !linked.contains(id)) {
        groups.add(id);
      } else {
        NodeDraft node = draft.declare(element.place(), id);
        Attributes attributes = attributes(element);
        attributes.text("label", "name", "graphics.label").ifPresent(node::label);
        vocabulary.describe(node, attributes);
      }
    }
    draft.notes().list("groups, left out but for their members", groups);
  }

  private void collect(XmlElement graph) {
    boolean directed = graph.attribute("edgedefault").orElse("").equals("directed");
    for (XmlElement child : graph.children()) {
      switch (child.name()) {
        case "node" -> nodes.add(child);
        case "edge" ->
            edges.add(
                new Edge(
                    child,
                    child.attribute("directed").map(v -> v.matches("true|1")).orElse(directed)));
        case "hyperedge" ->
            throw child.place().bad("a hyperedge is no link; join its ends by a node");
        default -> {}
      }
      child.all("graph").forEach(this::collect);
    }
  }

  private static End end(XmlElement edge, String side) {
    return new End(edge.require(side), edge.attribute(side + "port").orElse(null));
  }

  private Attributes attributes(XmlElement element) {
    Attributes attributes = new Attributes(element.place());
    for (XmlElement key : keysWithDefaults) {
      if (List.of("all", element.name()).contains(key.attribute("for").orElse("all"))) {
        key.first("default").ifPresent(value -> put(attributes, key.require("id"), value));
      }
    }
    for (XmlElement data : element.all("data")) {
      if (data.children().isEmpty()) {
        put(attributes, data.require("key"), data);
      }
      data.children().forEach(shape -> putDrawing(attributes, shape));
    }
    return attributes;
  }

  private void put(Attributes attributes, String key, XmlElement value) {
    attributes.put(keyNames.getOrDefault(key, key), value.text().strip(), value.place());
  }

  private static void putDrawing(Attributes attributes, XmlElement shape) {
    shape
        .first("NodeLabel")
        .ifPresent(label -> attributes.put("graphics.label", label.text().strip(), label.place()));
    for (XmlElement geometry : shape.all("Geometry")) {
      for (String axis : List.of("x", "y")) {
        attributes.put("graphics." + axis, geometry.attribute(axis).orElse(""), geometry.place());
      }
    }
  }
}
