package frond.topologies.formats;

import com.fasterxml.jackson.core.JsonGenerator;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.read.Draft;
import frond.topologies.read.ReadOptions;
import java.io.IOException;
import java.util.Map;

/** A topology as one node-link JSON object, which reads back exactly and which NetworkX loads. */
public final class TopologyJson {
  static final int FORMAT = 1;

  private TopologyJson() {}

  public static void write(JsonGenerator json, Topology topology) throws IOException {
    json.writeStartObject();
    json.writeNumberField("format", FORMAT);
    json.writeBooleanField("directed", false);
    json.writeBooleanField("multigraph", true);
    json.writeObjectFieldStart("graph");
    json.writeStringField("name", topology.name());
    json.writeEndObject();
    json.writeArrayFieldStart("nodes");
    for (Node node : topology.nodes()) {
      json.writeStartObject();
      json.writeStringField("id", node.name());
      writeFields(json, Description.of(node));
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("links");
    for (Link link : topology.links()) {
      json.writeStartObject();
      json.writeStringField("source", topology.nodeName(link.a().node()));
      json.writeStringField("target", topology.nodeName(link.b().node()));
      writeFields(json, Description.of(link));
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  /** Reads the object at which the cursor stands. */
  public static Topology read(JsonCursor json) throws IOException {
    String source = json.place().source();
    Draft draft = new Draft(source, source, ReadOptions.DEFAULT);
    NodeLinkReader.read(json, draft);
    return draft.finish(Format.NODE_LINK.title()).topology();
  }

  private static void writeFields(JsonGenerator json, Map<String, Object> fields)
      throws IOException {
    for (Map.Entry<String, Object> field : fields.entrySet()) {
      json.writeObjectField(field.getKey(), field.getValue());
    }
  }
}
