package frond.plan.file;

import frond.plan.ChannelRule;
import frond.plan.ClassRule;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.request.BufferModel;
import frond.plan.request.Metric;
import frond.topologies.formats.JsonCursor;
import frond.topologies.model.Topology;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The second pass over a plan file, once its network is known. It refuses what no switch could
 * hold. Routes that merely fail to deliver are the verifier's to find.
 */
final class PlanReader {
  private final Topology topology;
  private final int[] labels;
  private final BitSet labelsTaken = new BitSet();
  private final IntervalTable[] tables;
  private final @Nullable ChannelRule[] rules;
  private String scheme = "custom";
  private Metric metric;
  private BufferModel buffers = BufferModel.LINK;
  private ClassRule classes = new ClassRule.Single();

  @FunctionalInterface
  private interface NodeValue {
    void read(JsonCursor json, int node) throws IOException;
  }

  PlanReader(Topology topology) {
    this.topology = topology;
    labels = new int[topology.nodeCount()];
    tables = new IntervalTable[topology.nodeCount()];
    Arrays.fill(tables, IntervalTable.EMPTY);
    rules = new ChannelRule[topology.channelCount()];
    metric = Metric.defaultFor(topology);
  }

  Plan plan() {
    Routes routes = new Routes(topology, labels, Arrays.asList(tables), rules);
    return new Plan(scheme, metric, routes, buffers, classes);
  }

  void read(JsonCursor json) throws IOException {
    Fields.read(
        json,
        "the plan",
        List.of("labels", "tables"),
        key -> {
          switch (key) {
            case "format", "topology" -> json.skip();
            case "scheme" -> scheme = json.string("scheme");
            case "metric" -> metric = json.choice("metric", Metric.values());
            case "buffers" -> buffers = json.choice("buffers", BufferModel.values());
            case "ports" -> readByNode(json, "ports", this::checkPorts);
            case "labels" -> readLabels(json);
            case "tables" -> readByNode(json, "tables", this::readTable);
            case "classes" -> classes = ClassRuleJson.read(json, topology);
            default -> throw Fields.unknown(json, "the plan", key);
          }
        });
  }

  /** Returns the nodes that the object names. */
  private BitSet readByNode(JsonCursor json, String what, NodeValue value) throws IOException {
    BitSet seen = new BitSet();
    json.members(
        what,
        name -> {
          int node = Fields.node(json, topology, name);
          if (seen.get(node)) {
            throw json.place().bad(what + " has " + Source.quote(name) + " twice");
          }
          seen.set(node);
          value.read(json, node);
        });
    return seen;
  }

  private void checkPorts(JsonCursor json, int node) throws IOException {
    List<String> listed = new ArrayList<>();
    json.items("ports", item -> listed.add(item.string("a neighbour")));
    List<String> linked =
        IntStream.range(0, topology.degree(node))
            .mapToObj(port -> topology.nodeName(topology.neighbour(node, port)))
            .toList();
    if (!listed.equals(linked)) {
      throw json.place().bad("the ports of " + quoted(node) + " differ from its links, in order");
    }
  }

  private void readLabels(JsonCursor json) throws IOException {
    int unlabelled = readByNode(json, "labels", this::readLabel).nextClearBit(0);
    if (unlabelled < topology.nodeCount()) {
      throw json.place().bad(quoted(unlabelled) + " has no label");
    }
  }

  private void readLabel(JsonCursor json, int node) throws IOException {
    labels[node] = json.wholeNumber("a label", 0, labels.length - 1);
    if (labelsTaken.get(labels[node])) {
      throw json.place().bad("two nodes have the label " + labels[node]);
    }
    labelsTaken.set(labels[node]);
  }

  private void readTable(JsonCursor json, int node) throws IOException {
    Place start = json.place();
    Neighbours neighbours = new Neighbours(topology, node);
    List<IntervalTable.Entry> entries = new ArrayList<>();
    json.items("a table", item -> entries.add(new EntryReader(node, neighbours).read(item)));
    try {
      tables[node] = IntervalTable.of(entries);
    } catch (IllegalArgumentException overlap) {
      throw start.bad("in the table of " + quoted(node) + ", " + overlap.getMessage());
    }
  }

  private String quoted(int node) {
    return Source.quote(topology.nodeName(node));
  }

  private final class EntryReader {
    private static final List<String> REQUIRED = List.of("from", "to", "via");

    private final int node;
    private final Neighbours neighbours;
    private int from;
    private int to;
    private int via;
    private int statedPort = Neighbours.NONE;
    private @Nullable ChannelRule rule;

    EntryReader(int node, Neighbours neighbours) {
      this.node = node;
      this.neighbours = neighbours;
    }

    IntervalTable.Entry read(JsonCursor json) throws IOException {
      Fields.read(
          json,
          "an entry",
          REQUIRED,
          key -> {
            switch (key) {
              case "from" -> from = json.wholeNumber("from", 0, labels.length - 1);
              case "to" -> to = json.wholeNumber("to", 0, labels.length) % labels.length;
              case "via" -> via = Fields.node(json, topology, json.string("via"));
              case "port" -> statedPort = json.wholeNumber("port", 0, topology.degree(node) - 1);
              case "rule" -> rule = json.choice("rule", ChannelRule.values());
              default -> throw Fields.unknown(json, "an entry", key);
            }
          });
      int port = port(json);
      if (rule != null) {
        rules[topology.channel(node, port)] = rule;
      }
      return new IntervalTable.Entry(from, to, port);
    }

    private int port(JsonCursor json) {
      int port = statedPort == Neighbours.NONE ? neighbours.portTo(via) : statedPort;
      if (port == Neighbours.NONE) {
        throw json.place().bad(quoted(via) + " is no neighbour of " + quoted(node));
      }
      if (port == Neighbours.SEVERAL) {
        throw json.place().bad("several links lead to " + quoted(via) + "; the entry needs a port");
      }
      if (topology.neighbour(node, port) != via) {
        throw json.place().bad("port " + port + " does not lead to " + quoted(via));
      }
      return port;
    }
  }
}
