package frond.topologies.write;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import frond.topologies.formats.TopologyJson;
import frond.topologies.model.Topology;
import java.io.IOException;
import java.io.Writer;

/** The text of a topology in each format. All but the edge list hold all that a topology does. */
public final class Writers {
  private Writers() {}

  public static void graphMl(Topology topology, Writer out) throws IOException {
    GraphMlWriter.write(topology, out);
  }

  public static void dot(Topology topology, Writer out) throws IOException {
    DotWriter.write(topology, out);
  }

  public static void json(Topology topology, Writer out) throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).useDefaultPrettyPrinter();
      TopologyJson.write(json, topology);
    }
    out.write('\n');
  }

  public static void edgeList(Topology topology, Writer out) throws IOException {
    EdgeListWriter.write(topology, out);
  }
}
