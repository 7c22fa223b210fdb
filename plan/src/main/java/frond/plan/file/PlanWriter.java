package frond.plan.file;

import com.fasterxml.jackson.core.JsonGenerator;
import frond.plan.Backups;
import frond.plan.ChannelRule;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.plan.request.RequestCodec;
import frond.plan.request.Setting;
import frond.topologies.formats.TopologyJson;
import frond.topologies.model.Demands;
import frond.topologies.model.Topology;
import frond.topologies.support.Spelling;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** Writes the newest format, which docs/plan-file.md describes. */
final class PlanWriter {
  private final Plan plan;
  private final Routes routes;
  private final Topology topology;
  private final JsonGenerator json;

  @FunctionalInterface
  private interface Value {
    void write(int index) throws IOException;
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
    writeRequest();
    json.writeFieldName("topology");
    TopologyJson.write(json, topology);
    if (!topology.linksDown().isEmpty()) {
      json.writeObjectField("down", topology.linksDown().stream().toArray());
    }
    Demands demands = plan.request().routing().demands();
    if (demands != null) {
      writeDemands(demands);
    }
    writeByNode("ports", this::writePorts);
    writeByNode("labels", node -> json.writeNumber(routes.label(node)));
    writeByNode("tables", node -> writeTable(node, routes.table(node), routes::rule));
    json.writeFieldName("classes");
    ClassRuleJson.write(json, plan.classes(), routes);
    if (plan.isProtected()) {
      writeBackups(plan.backups());
    }
    json.writeEndObject();
  }

  private void writeBackups(Backups backups) throws IOException {
    json.writeObjectFieldStart("backups");
    json.writeObjectField("lanes", backups.lanes().stream().mapToInt(lane -> lane).toArray());
    ClassRuleJson.writeTurns(json, backups.stages(), topology);
    writeByNode("tables", node -> writeTable(node, backups.table(node), any -> Optional.empty()));
    json.writeEndObject();
  }

  /** The metric and the buffers are members of the plan itself. */
  private void writeRequest() throws IOException {
    json.writeObjectFieldStart("request");
    for (Map.Entry<Setting, Object> value : RequestCodec.write(plan.request()).entrySet()) {
      if (value.getKey() != Setting.METRIC && value.getKey() != Setting.BUFFERS) {
        json.writeObjectField(value.getKey().key(), value.getValue());
      }
    }
    json.writeEndObject();
  }

  private void writeDemands(Demands demands) throws IOException {
    json.writeArrayFieldStart("demands");
    for (Demands.Demand demand : demands.pairs()) {
      json.writeStartObject();
      json.writeStringField("from", topology.nodeName(demand.source()));
      json.writeStringField("to", topology.nodeName(demand.destination()));
      json.writeNumberField("amount", demand.amount());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void writeByNode(String member, Value value) throws IOException {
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

  private void writeTable(int node, IntervalTable table, IntFunction<Optional<ChannelRule>> rules)
      throws IOException {
    Neighbours neighbours = new Neighbours(topology, node);
    json.writeStartArray();
    for (IntervalTable.Entry entry : table.entries()) {
      PortSet ports = entry.ports();
      json.writeStartObject();
      json.writeNumberField("from", entry.from());
      json.writeNumberField("to", entry.to());
      writeEach(
          "via",
          ports,
          at -> json.writeString(topology.nodeName(topology.neighbour(node, ports.port(at)))));
      if (ports
          .ports()
          .anyMatch(
              port -> neighbours.portTo(topology.neighbour(node, port)) == Neighbours.SEVERAL)) {
        writeEach("port", ports, at -> json.writeNumber(ports.port(at)));
      }
      if (!ports.isEven()) {
        writeEach("weights", ports, at -> json.writeNumber(ports.weight(at)));
      }
      Optional<ChannelRule> rule = rules.apply(topology.channel(node, ports.port(0)));
      if (rule.isPresent()) {
        json.writeStringField("rule", Spelling.of(rule.get()));
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** One value for one port, and a list for several. */
  private void writeEach(String key, PortSet ports, Value value) throws IOException {
    json.writeFieldName(key);
    if (ports.size() == 1) {
      value.write(0);
      return;
    }
    json.writeStartArray();
    for (int at = 0; at < ports.size(); at++) {
      value.write(at);
    }
    json.writeEndArray();
  }
}
