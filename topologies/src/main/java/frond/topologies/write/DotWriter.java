package frond.topologies.write;

import frond.topologies.formats.Description;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.read.Vocabulary;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.StringJoiner;

/** Writes DOT. Graphviz draws hosts as boxes, and one-way links with an arrow. */
final class DotWriter {
  private DotWriter() {}

  static void write(Topology topology, Writer out) throws IOException {
    out.write("graph " + quoted(topology.name()) + " {\n");
    for (Node node : topology.nodes()) {
      Map<String, Object> values = Description.of(node);
      if (values.containsKey(Vocabulary.ROLE)) {
        values.put("shape", "box");
      }
      out.write("  " + quoted(node.name()) + list(values) + ";\n");
    }
    for (Link link : topology.links()) {
      Map<String, Object> values = Description.of(link);
      if (values.containsKey(Vocabulary.ONE_WAY)) {
        values.put("dir", "forward");
      }
      String from = quoted(topology.nodeName(link.a().node()));
      String to = quoted(topology.nodeName(link.b().node()));
      out.write("  " + from + " -- " + to + list(values) + ";\n");
    }
    out.write("}\n");
  }

  private static String list(Map<String, Object> values) {
    StringJoiner list = new StringJoiner(", ", " [", "]").setEmptyValue("");
    values.forEach(
        (key, value) ->
            list.add(
                (key.startsWith(Vocabulary.ATTRIBUTE_PREFIX) ? quoted(key) : key)
                    + "="
                    + (value instanceof String text ? quoted(text) : Values.text(value))));
    return list.toString();
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
