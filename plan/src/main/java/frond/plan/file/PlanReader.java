package frond.plan.file;

import com.fasterxml.jackson.core.JsonToken;
import frond.plan.Backups;
import frond.plan.ChannelRule;
import frond.plan.ClassRule;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Turns;
import frond.plan.request.BufferModel;
import frond.plan.request.Protection;
import frond.plan.request.Request;
import frond.plan.request.RequestCodec;
import frond.plan.request.Setting;
import frond.topologies.formats.JsonCursor;
import frond.topologies.model.Demands;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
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
  private Function<Routes, ClassRule> classes = routes -> new ClassRule.Single();
  private UnaryOperator<Plan> backups = UnaryOperator.identity();
  private @Nullable Request request;
  private @Nullable List<Demands.Demand> demands;
  private final BitSet down = new BitSet();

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

  /** Format 1 differs only in what it lacks, the request above all. */
  Plan plan() {
    Routes routes =
        new Routes(topology.withLinksDown(down::get), labels, Arrays.asList(tables), rules);
    Plan bare = new Plan(scheme, metric, routes, buffers, classes.apply(routes));
    bare = backups.apply(bare);
    Request asked = request == null ? bare.request() : request;
    return bare.withRequest(
        new Request(
            asked
                .routing()
                .withMetric(metric)
                .withDemands(demands == null ? null : new Demands(demands)),
            asked
                .classes()
                .withBuffers(buffers)
                .withProtection(bare.isProtected() ? Protection.LINKS : Protection.NONE)));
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
            case "request" -> request = readRequest(json);
            case "demands" -> readDemands(json);
            case "down" ->
                json.items(
                    "down",
                    item -> down.set(item.wholeNumber("a link", 0, topology.linkCount() - 1)));
            case "ports" -> readByNode(json, "ports", this::checkPorts);
            case "labels" -> readLabels(json);
            case "tables" ->
                readByNode(
                    json, "tables", (table, node) -> tables[node] = readTable(table, node, rules));
            case "classes" -> classes = ClassRuleJson.read(json, topology);
            case "backups" -> readBackups(json);
            default -> throw Fields.unknown(json, "the plan", key);
          }
        });
  }

  private static Request readRequest(JsonCursor json) throws IOException {
    Place start = json.place();
    Map<String, String> texts = new LinkedHashMap<>();
    Fields.read(
        json,
        "the request",
        List.of(),
        key -> {
          texts.put(key, json.isAt(JsonToken.VALUE_NULL) ? "" : json.text());
          json.skip();
        });
    try {
      return RequestCodec.read(Setting.byKey(texts), Request.DEFAULT);
    } catch (BadInputException e) {
      throw start.bad(
          "in the request, " + Setting.respell(String.valueOf(e.getMessage()), Setting::key));
    }
  }

  private void readDemands(JsonCursor json) throws IOException {
    List<Demands.Demand> all = new ArrayList<>();
    List<String> keys = List.of("from", "to", "amount");
    json.items(
        "demands",
        item -> {
          Map<String, String> texts = new HashMap<>();
          Fields.read(
              item,
              "a demand",
              keys,
              key -> {
                if (!keys.contains(key)) {
                  throw Fields.unknown(item, "a demand", key);
                }
                texts.put(key, item.text());
                item.skip();
              });
          int from = Fields.node(item, topology, texts.getOrDefault("from", ""));
          int to = Fields.node(item, topology, texts.getOrDefault("to", ""));
          double amount = item.place().number("amount", texts.getOrDefault("amount", ""));
          if (from == to || amount <= 0) {
            throw item.place().bad("a demand is a positive amount between two different nodes");
          }
          all.add(new Demands.Demand(from, to, amount));
        });
    demands = all;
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

  private void readBackups(JsonCursor json) throws IOException {
    Place start = json.place();
    IntervalTable[] spare = new IntervalTable[tables.length];
    Arrays.fill(spare, IntervalTable.EMPTY);
    ChannelRule[] unused = new ChannelRule[rules.length];
    List<Integer> lanes = new ArrayList<>();
    List<Turns.Turn> turns = new ArrayList<>();
    int highestLane = 2 * Math.max(256, topology.nodeCount() + 1);
    Fields.read(
        json,
        "backups",
        List.of("lanes", "tables"),
        key -> {
          switch (key) {
            case "lanes" ->
                json.items(key, item -> lanes.add(item.wholeNumber("a lane", 0, highestLane)));
            case "turns" -> turns.addAll(ClassRuleJson.readTurns(json, topology).turns());
            case "tables" ->
                readByNode(
                    json, key, (table, node) -> spare[node] = readTable(table, node, unused));
            default -> throw Fields.unknown(json, "backups", key);
          }
        });
    backups =
        bare -> {
          try {
            return bare.withBackups(new Backups(Arrays.asList(spare), new Turns(turns), lanes));
          } catch (IllegalArgumentException e) {
            throw start.bad("in backups, " + e.getMessage());
          }
        };
  }

  private IntervalTable readTable(JsonCursor json, int node, @Nullable ChannelRule[] rulesOut)
      throws IOException {
    Place start = json.place();
    Neighbours neighbours = new Neighbours(topology, node);
    List<IntervalTable.Entry> entries = new ArrayList<>();
    json.items(
        "a table",
        item -> entries.add(new EntryReader(topology, node, neighbours, rulesOut).read(item)));
    try {
      return IntervalTable.of(entries);
    } catch (IllegalArgumentException overlap) {
      throw start.bad("in the table of " + quoted(node) + ", " + overlap.getMessage());
    }
  }

  private String quoted(int node) {
    return Source.quote(topology.nodeName(node));
  }
}
