package frond.plan.file;

import com.fasterxml.jackson.core.JsonGenerator;
import frond.plan.ChannelRule;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.topologies.formats.TopologyJson;
import frond.topologies.model.Topology;
import frond.topologies.support.Spelling;
import java.io.IOException;
import java.util.Optional;

/** Writes format 1, which docs/plan-file.md describes. */
final class PlanWriter {
  private final Plan plan;
  private final Routes routes;
  private final Topology topology;
  private final JsonGenerator json;

  @FunctionalInterface
  private interface NodeValue {
    void write(int node) throws IOException;
  }

  PlanWriter(Plan plan, JsonGenerator json) {
    this.plan = plan;
    this.json = json;
    routes = plan.routes();
    topology = plan.topology();
  }

  void write() throws IOException {
    json.writeStartObject();
    json.writeNumberField("format", PlanFile.FORMAT);
    json.writeStringField("scheme", plan.scheme());
    json.writeStringField("metric", Spelling.of(plan.metric()));
    json.writeStringField("buffers", Spelling.of(plan.buffers()));
    json.writeFieldName("topology");
    TopologyJson.write(json, topology);
    writeByNode("ports", this::writePorts);
    writeByNode("labels", node -> json.writeNumber(routes.label(node)));
    writeByNode("tables", this::writeTable);
    json.writeFieldName("classes");
    ClassRuleJson.write(json, plan.classes(), topology);
    json.writeEndObject();
  }

  private void writeByNode(String member, NodeValue value) throws IOException {
    json.writeObjectFieldStart(member);
    for (int node = 0; node < topology.nodeCount(); node++) {
      json.writeFieldName(topology.nodeName(node));
      value.write(node);
    }
    json.writeEndObject();
  }

  private void writePorts(int node) throws IOException {
    json.writeStartArray();
    for (int port = 0; port < topology.degree(node); port++) {
      json.writeString(topology.nodeName(topology.neighbour(node, port)));
    }
    json.writeEndArray();
  }

  private void writeTable(int node) throws IOException {
    Neighbours neighbours = new Neighbours(topology, node);
    json.writeStartArray();
    for (IntervalTable.Entry entry : routes.table(node).entries()) {
      int neighbour = topology.neighbour(node, entry.port());
      json.writeStartObject();
      json.writeNumberField("from", entry.from());
      json.writeNumberField("to", entry.to());
      json.writeStringField("via", topology.nodeName(neighbour));
      if (neighbours.portTo(neighbour) == Neighbours.SEVERAL) {
        json.writeNumberField("port", entry.port());
      }
      Optional<ChannelRule> rule = routes.rule(topology.channel(node, entry.port()));
      if (rule.isPresent()) {
        json.writeStringField("rule", Spelling.of(rule.get()));
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
