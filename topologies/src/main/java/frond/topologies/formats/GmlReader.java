package frond.topologies.formats;

import frond.topologies.read.Attributes;
import frond.topologies.read.Attributes.Value;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.read.NodeDraft;
import frond.topologies.read.Vocabulary;
import frond.topologies.text.Limits;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.StringEscapeUtils;

/**
 * GML: lists of keys and values in square brackets, with HTML entities in its strings. JGraphT's
 * importer refuses the 128 of the Topology Zoo's 276 files whose edge ids are strings. It also
 * invents a node for a dangling edge, and merges nodes that share an id, without a word.
 */
final class GmlReader {
  private static final int LONGEST_PREFIX = 200;

  private final TextCursor text;
  private final Draft draft;
  private final Attributes graph;
  private final List<Attributes> nodes = new ArrayList<>();
  private final List<Attributes> edges = new ArrayList<>();

  private GmlReader(Source source, Draft draft) {
    text = new TextCursor(source);
    this.draft = draft;
    graph = new Attributes(text.place());
  }

  static void read(Source source, Draft draft) {
    GmlReader reader = new GmlReader(source, draft);
    reader.readFile();
    reader.fillDraft();
  }

  private void readFile() {
    int graphs = 0;
    for (text.skipBlanks(); text.peek() != TextCursor.END; text.skipBlanks()) {
      String key = key();
      if (key.equalsIgnoreCase("graph") && graphs++ == 0) {
        readGraph();
      } else {
        value(key, new Attributes(text.place()), 0);
      }
    }
    if (graphs == 0) {
      throw text.expected("a graph");
    }
    draft.notes().count("graphs after the first, left out", graphs - 1);
  }

  private void readGraph() {
    open();
    while (!closes()) {
      Place place = text.place();
      String key = key();
      switch (key.toLowerCase(Locale.ROOT)) {
        case "node" -> nodes.add(element(place));
        case "edge" -> edges.add(element(place));
        default -> value(key, graph, 1);
      }
    }
  }

  private Attributes element(Place place) {
    Attributes attributes = new Attributes(place);
    list("", attributes, 2);
    return attributes;
  }

  private void list(String prefix, Attributes into, int depth) {
    if (depth > Limits.NESTING) {
      throw text.place().bad(Limits.TOO_DEEP);
    }
    open();
    while (!closes()) {
      value(prefix + key(), into, depth);
    }
  }

  private void value(String key, Attributes into, int depth) {
    Place place = text.place();
    if (text.peek() == '[') {
      list(key.substring(0, Math.min(key.length(), LONGEST_PREFIX)) + ".", into, depth + 1);
    } else if (text.take("\"")) {
      String string = text.takeWhile(c -> c != '"');
      text.next();
      into.put(key, string.contains("&") ? unescaped(string, place) : string, place);
    } else {
      String word = text.takeWhile(c -> !Character.isWhitespace(c) && c != '[' && c != ']');
      if (word.isEmpty()) {
        throw text.expected("a value for " + Source.quote(key));
      }
      into.put(key, word, place);
    }
  }

  private static String unescaped(String string, Place place) {
    try {
      return StringEscapeUtils.unescapeHtml4(string);
    } catch (IllegalArgumentException e) {
      throw place.bad(Source.quote(string) + " gives a number that is no character's");
    }
  }

  private String key() {
    String key = text.takeWhile(c -> Character.isLetterOrDigit(c) || "_-.".indexOf(c) >= 0);
    if (key.isEmpty()) {
      throw text.expected("a key");
    }
    text.skipBlanks();
    return key;
  }

  private void open() {
    if (!text.take("[")) {
      throw text.expected("'['");
    }
  }

  private boolean closes() {
    text.skipBlanks();
    return text.take("]");
  }

  private void fillDraft() {
    Vocabulary vocabulary = new Vocabulary(draft, graph);
    for (Attributes attributes : nodes) {
      NodeDraft node = draft.declare(attributes.place(), attributes.require("a node", "id"));
      attributes.text("label", "name").ifPresent(node::label);
      vocabulary.describe(node, attributes);
    }
    boolean directed = graph.first("directed").filter(Value::isTrue).isPresent();
    for (Attributes edge : edges) {
      vocabulary.link(
          End.of(edge.require("an edge", "source")),
          End.of(edge.require("an edge", "target")),
          directed ? Direction.ARC : Direction.BOTH,
          edge);
    }
  }
}
