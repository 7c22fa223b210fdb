package frond.topologies.formats;

import com.fasterxml.jackson.core.JsonToken;
import frond.topologies.model.Coordinates.Geographic;
import frond.topologies.read.Attributes;
import frond.topologies.read.Attributes.Value;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.read.NodeDraft;
import frond.topologies.read.Vocabulary;
import frond.topologies.text.Numbers;
import frond.topologies.text.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Node-link JSON from NetworkX, D3, TopoHub or frond, alone or as the topology of a plan.
 *
 * <p>For TopoHub, {@code pos} is longitude and latitude, {@code dist} in km gives the delay, and
 * {@code graph.demands} is read.
 */
final class NodeLinkReader {
  private static final double FIBRE_KILOMETRES_PER_SECOND = 2e5;
  private static final String[] SOURCE = {"source", "from", "src", "0"};
  private static final String[] TARGET = {"target", "to", "dst", "1"};

  private final Draft draft;
  private final Attributes graph;
  private final List<Attributes> nodes = new ArrayList<>();
  private final List<Attributes> links = new ArrayList<>();

  private final List<String> ids = new ArrayList<>();
  private boolean linksSeen;
  private boolean endsAreNumbers;

  private NodeLinkReader(Draft draft, Place start) {
    this.draft = draft;
    graph = new Attributes(start);
  }

  /** Reads the object at which the cursor stands. */
  static void read(JsonCursor json, Draft draft) throws IOException {
    NodeLinkReader reader = new NodeLinkReader(draft, json.place());
    json.members("a topology", key -> reader.member(json, key));
    reader.finish();
  }

  private void member(JsonCursor json, String key) throws IOException {
    switch (key) {
      case "nodes" -> json.objects(key, nodes::add);
      case "links", "edges" -> {
        linksSeen = true;
        json.objects(key, links::add);
      }
      case "directed", "format" -> json.flatten(key, graph);
      case "graph", "topology" -> {
        if (json.isAt(JsonToken.START_OBJECT)) {
          json.members(key, inner -> graphMember(json, inner));
        } else {
          json.skip();
        }
      }
      default -> json.skip();
    }
  }

  private void graphMember(JsonCursor json, String key) throws IOException {
    if (key.equals("demands") && json.isAt(JsonToken.START_OBJECT)) {
      json.members(key, from -> json.members("a row of demands", to -> demand(json, from, to)));
    } else if (key.equals("graph")
        || (json.isAt(JsonToken.START_ARRAY) && key.matches("nodes|links|edges"))) {
      member(json, key);
    } else {
      json.flatten(key, graph);
    }
  }

  private void demand(JsonCursor json, String from, String to) throws IOException {
    draft.demands().add(json.place(), from, to, json.place().number("demand", json.text()));
  }

  private void finish() {
    if (!linksSeen) {
      throw graph.place().bad("this JSON has no 'links' or 'edges', so it is no node-link graph");
    }
    Optional<Value> format = graph.first("format").filter(value -> Numbers.isPlain(value.text()));
    if (format.isPresent()) {
      if (format.get().number() != TopologyJson.FORMAT) {
        throw format.get().place().bad("format " + format.get().text() + " needs a newer frond");
      }
      graph.text("name").ifPresent(draft::rename);
    }
    Vocabulary vocabulary = new Vocabulary(draft, graph);
    boolean topoHub = graph.first("stats.avg_link_len").isPresent();
    boolean onEarth = topoHub && nodes.stream().allMatch(node -> onEarth(node).isPresent());
    endsAreNumbers = links.stream().allMatch(link -> Numbers.isPlain(link.text(SOURCE).orElse("")));
    for (Attributes attributes : nodes) {
      NodeDraft node = declare(attributes);
      vocabulary.describe(node, attributes);
      if (onEarth) {
        onEarth(attributes).ifPresent(node::locate);
      }
    }
    boolean directed = graph.first("directed").filter(Value::isTrue).isPresent();
    // D3 and NetworkX 1 know a link's ends by their positions in the list of nodes.
    boolean byPosition = endsAreNumbers && ids.stream().noneMatch(Numbers::isPlain);
    for (Attributes link : links) {
      if (topoHub) {
        link.amount("dist").ifPresent(length -> addDelay(link, length));
      }
      End from = end(link, byPosition, SOURCE);
      End to = end(link, byPosition, TARGET);
      vocabulary.link(from, to, directed ? Direction.ARC : Direction.BOTH, link);
    }
  }

  private NodeDraft declare(Attributes attributes) {
    Optional<String> label = attributes.text("label", "name");
    String id =
        attributes
            .text("id", "")
            .or(() -> label.filter(name -> !endsAreNumbers))
            .orElse(Integer.toString(ids.size()));
    ids.add(id);
    NodeDraft node = draft.declare(attributes.place(), id);
    label.ifPresent(node::label);
    return node;
  }

  private End end(Attributes link, boolean byPosition, String... keys) {
    String id = link.require("a link", keys);
    if (nodes.isEmpty()) {
      draft.node(link.place(), id);
    } else if (byPosition && link.place().count("node's position", id) < ids.size()) {
      return End.of(ids.get(link.place().count("node's position", id)));
    }
    return End.of(id);
  }

  /** TopoHub's {@code pos} is longitude and latitude, but for its synthetic graphs on a plane. */
  private static Optional<Geographic> onEarth(Attributes node) {
    return node.first("pos.0")
        .flatMap(x -> node.first("pos.1").map(y -> new Geographic(y.number(), x.number())))
        .filter(at -> Math.abs(at.latitude()) <= 90 && Math.abs(at.longitude()) <= 360);
  }

  private static void addDelay(Attributes link, Value kilometres) {
    double seconds = kilometres.number() / FIBRE_KILOMETRES_PER_SECOND;
    link.put(Vocabulary.DELAY, Double.toString(seconds), kilometres.place());
  }
}
