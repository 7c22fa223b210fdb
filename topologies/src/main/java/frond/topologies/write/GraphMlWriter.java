package frond.topologies.write;

import frond.topologies.formats.Description;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Writes GraphML. */
final class GraphMlWriter {
  private final Writer out;
  private final Map<String, String> keyIds = new LinkedHashMap<>();

  private GraphMlWriter(Writer out) {
    this.out = out;
  }

  static void write(Topology topology, Writer out) throws IOException {
    GraphMlWriter writer = new GraphMlWriter(out);
    out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    out.write("<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    writer.keys("node", topology.nodes().stream().map(Description::of));
    writer.keys("edge", topology.links().stream().map(Description::of));
    out.write("  <graph edgedefault=\"undirected\">\n");
    for (Node node : topology.nodes()) {
      writer.element("node", "id=" + quoted(node.name()), Description.of(node));
    }
    for (Link link : topology.links()) {
      String source = quoted(topology.nodeName(link.a().node()));
      String target = quoted(topology.nodeName(link.b().node()));
      writer.element("edge", "source=" + source + " target=" + target, Description.of(link));
    }
    out.write("  </graph>\n</graphml>\n");
  }

  private void keys(String owner, Stream<Map<String, Object>> descriptions) throws IOException {
    Map<String, Object> examples = new LinkedHashMap<>();
    descriptions.forEachOrdered(examples::putAll);
    for (Map.Entry<String, Object> example : examples.entrySet()) {
      Object value = example.getValue();
      String type =
          value instanceof Double ? "double" : value instanceof String ? "string" : "boolean";
      String id = "d" + keyIds.size();
      keyIds.put(example.getKey(), id);
      out.write(
          "  <key id=\"%s\" for=\"%s\" attr.name=%s attr.type=\"%s\"/>\n"
              .formatted(id, owner, quoted(example.getKey()), type));
    }
  }

  private void element(String tag, String identity, Map<String, Object> data) throws IOException {
    out.write("    <" + tag + " " + identity + ">");
    for (Map.Entry<String, Object> datum : data.entrySet()) {
      String text = escaped(Values.text(datum.getValue()));
      out.write("<data key=\"" + keyIds.get(datum.getKey()) + "\">" + text + "</data>");
    }
    out.write("</" + tag + ">\n");
  }

  private static String quoted(String text) {
    return '"' + escaped(text) + '"';
  }

  /** A parser turns tabs and line ends in an attribute into spaces, unless they are escaped. */
  private static String escaped(String text) {
    return StringEscapeUtils.escapeXml10(text)
        .replace("\t", "&#9;")
        .replace("\n", "&#10;")
        .replace("\r", "&#13;");
  }
}
