package frond.topologies.formats;

import frond.topologies.formats.DotScanner.Word;
import frond.topologies.read.Attributes;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.read.Vocabulary;
import frond.topologies.text.Limits;
import frond.topologies.text.Numbers;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Graphviz's DOT: chains, subgraphs, ports, default attributes and {@code strict}. JGraphT's
 * importer loads plain DOT, but it hands over nodes and edges without their lines, so a bad weight
 * or unit could not be blamed on one.
 *
 * <p>Edges with {@code style=invis} are left out, and an edge's label is no weight.
 */
final class DotReader {
  private static final Set<String> COMPASS_POINTS =
      Set.of("n", "ne", "e", "se", "s", "sw", "w", "nw", "c", "_");

  private record Edge(End from, End to, Attributes attributes) {}

  /** A graph or subgraph. A named one may be opened again, and still has all that it had. */
  private static final class Scope {
    final @Nullable Scope outer;
    final int depth;
    final Attributes node;
    final Attributes edge;
    final Set<String> members = new LinkedHashSet<>();
    final Map<String, Scope> subgraphs = new HashMap<>();

    Scope(@Nullable Scope outer, Place place) {
      this.outer = outer;
      depth = outer == null ? 0 : outer.depth + 1;
      node = new Attributes(place);
      edge = new Attributes(place);
    }

    /** The defaults in force: its own, over those of the graphs around it. */
    Attributes defaults(Function<Scope, Attributes> kind, Place place) {
      Attributes all = outer == null ? new Attributes(place) : outer.defaults(kind, place);
      all.putAll(kind.apply(this));
      return all;
    }
  }

  private final DotScanner in;
  private final Draft draft;
  private final Attributes graph;
  private final Map<String, Attributes> nodes = new LinkedHashMap<>();
  private final List<Edge> edges = new ArrayList<>();
  private final Map<List<String>, Edge> edgesByEnds = new HashMap<>();
  private boolean strict;
  private boolean directed;
  private long repeats;

  private DotReader(Source source, Draft draft) {
    in = new DotScanner(source);
    this.draft = draft;
    graph = new Attributes(in.place());
  }

  static void read(Source source, Draft draft) {
    DotReader reader = new DotReader(source, draft);
    reader.readGraph();
    reader.fillDraft();
  }

  private void readGraph() {
    Word kind = in.id();
    strict = kind.is("strict");
    directed = (strict ? in.id() : kind).is("digraph");
    if (!in.at("{")) {
      in.id();
    }
    block(new Scope(null, in.place()));
    in.take(";");
    if (!in.atEnd()) {
      throw in.expected("the end of the file, since frond reads one graph");
    }
  }

  private List<End> block(Scope scope) {
    if (scope.depth >= Limits.NESTING) {
      throw in.place().bad(Limits.TOO_DEEP);
    }
    in.expect("{");
    while (!in.take("}")) {
      if (!in.take(";")) {
        statement(scope);
      }
    }
    if (scope.outer != null) {
      scope.outer.members.addAll(scope.members);
    }
    return scope.members.stream().map(End::of).toList();
  }

  private void statement(Scope scope) {
    if (in.at("{")) {
      chain(block(new Scope(scope, in.place())), scope);
      return;
    }
    Word first = in.id();
    if (first.is("node") || first.is("edge") || first.is("graph")) {
      attributeLists(first.is("node") ? scope.node : first.is("edge") ? scope.edge : graph);
    } else if (in.take("=")) {
      graph.put(first.text(), in.id().text(), first.place());
    } else {
      chain(operand(first, scope), scope);
    }
  }

  /** A subgraph, or nodes with commas between them. */
  private List<End> operand(Word first, Scope scope) {
    if (first.is("subgraph")) {
      Scope fresh = new Scope(scope, first.place());
      return block(
          in.at("{") ? fresh : scope.subgraphs.computeIfAbsent(in.id().text(), name -> fresh));
    }
    List<End> ends = new ArrayList<>(List.of(node(first, scope)));
    while (in.take(",")) {
      ends.add(node(in.id(), scope));
    }
    return ends;
  }

  private End node(Word id, Scope scope) {
    nodes.computeIfAbsent(id.text(), name -> scope.defaults(own -> own.node, id.place()));
    scope.members.add(id.text());
    return new End(id.text(), port());
  }

  private @Nullable String port() {
    if (!in.take(":")) {
      return null;
    }
    String port = in.id().text();
    if (in.take(":")) {
      in.id();
      return port;
    }
    return COMPASS_POINTS.contains(port) ? null : port;
  }

  /** Reads the rest of a statement: either edges or the attributes of nodes. */
  private void chain(List<End> first, Scope scope) {
    Place place = in.place();
    List<List<End>> operands = new ArrayList<>(List.of(first));
    while (in.take(directed ? "->" : "--")) {
      operands.add(in.at("{") ? block(new Scope(scope, in.place())) : operand(in.id(), scope));
    }
    if (in.at("->") || in.at("--")) {
      throw in.expected(directed ? "'->' in a digraph" : "'--' in a graph");
    }
    Attributes stated = new Attributes(place);
    attributeLists(stated);
    if (operands.size() == 1) {
      first.forEach(end -> nodes.computeIfAbsent(end.id(), id -> stated).putAll(stated));
    }
    for (int at = 1; at < operands.size(); at++) {
      long more = (long) operands.get(at - 1).size() * operands.get(at).size();
      Limits.requireLinks(place, edges.size() + repeats + more);
      for (End from : operands.get(at - 1)) {
        for (End to : operands.get(at)) {
          addEdge(new Edge(from, to, scope.defaults(own -> own.edge, place)), stated);
        }
      }
    }
  }

  private void addEdge(Edge edge, Attributes stated) {
    Edge earlier = strict ? edgesByEnds.putIfAbsent(endsOf(edge), edge) : null;
    if (earlier == null) {
      edges.add(edge);
    } else {
      repeats++;
    }
    (earlier == null ? edge : earlier).attributes().putAll(stated);
  }

  private List<String> endsOf(Edge edge) {
    String from = edge.from().id();
    String to = edge.to().id();
    return directed || from.compareTo(to) < 0 ? List.of(from, to) : List.of(to, from);
  }

  private void attributeLists(Attributes into) {
    while (in.take("[")) {
      while (!in.take("]")) {
        if (!in.take(",") && !in.take(";")) {
          Word key = in.id();
          into.put(key.text(), in.take("=") ? in.id().text() : "true", key.place());
        }
      }
    }
  }

  private void fillDraft() {
    Vocabulary vocabulary = new Vocabulary(draft, graph);
    nodes.forEach(
        (id, attributes) -> {
          String[] position = attributes.text("pos").orElse("").replace("!", "").split(",", -1);
          for (int axis = 0; axis < position.length; axis++) {
            attributes.put("pos." + axis, position[axis], attributes.place());
          }
          vocabulary.describe(draft.declare(attributes.place(), id), attributes);
        });
    int invisible = 0;
    for (Edge edge : edges) {
      Attributes attributes = edge.attributes();
      String arrows = attributes.text("dir").orElse(directed ? "forward" : "none");
      if (attributes.text("label").filter(Numbers::isNumber).isPresent()
          && attributes.first("cost", "weight", "metric").isEmpty()) {
        draft.notes().add("numeric edge labels are not taken as weights; write weight=N for that");
      }
      if (attributes.text("style").orElse("").contains("invis")) {
        invisible++;
      } else if (directed && arrows.equals("back")) {
        vocabulary.link(edge.to(), edge.from(), Direction.ARC, attributes);
      } else {
        Direction direction = directed && arrows.equals("forward") ? Direction.ARC : Direction.BOTH;
        vocabulary.link(edge.from(), edge.to(), direction, attributes);
      }
    }
    draft.notes().count("invisible edges, left out", invisible);
    draft.notes().count("repeated edges of a strict graph, merged", repeats);
  }
}
