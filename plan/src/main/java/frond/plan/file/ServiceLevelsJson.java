package frond.plan.file;

import com.fasterxml.jackson.core.JsonGenerator;
import frond.plan.Forwarder;
import frond.plan.LaneMap;
import frond.plan.Routes;
import frond.plan.ServiceLevels;
import frond.plan.Turns;
import frond.topologies.formats.JsonCursor;
import frond.topologies.model.Topology;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The members {@code levels} and {@code lanes} of a class rule, both ways. */
final class ServiceLevelsJson {
  private static final int ANY = Turns.ANY_PORT;

  private record Way(int node, int portIn, int portOut) {}

  private final Topology topology;
  private final Map<Integer, String> levelsBySource = new HashMap<>();
  private final Map<Way, LaneMap> maps = new HashMap<>();

  // The members of the item that is being read.
  private final List<Integer> sources = new ArrayList<>();
  private String digits = "";
  private int node;
  private int in;
  private int out;

  ServiceLevelsJson(Topology topology) {
    this.topology = topology;
  }

  static void write(JsonGenerator json, ServiceLevels rule, Topology topology) throws IOException {
    writeLevels(json, rule, topology);
    json.writeArrayFieldStart("lanes");
    for (int node = 0; node < topology.nodeCount(); node++) {
      for (Map.Entry<Way, LaneMap> row : rowsAt(node, rule, topology).entrySet()) {
        json.writeStartObject();
        json.writeStringField("node", topology.nodeName(node));
        if (row.getKey().portIn() != ANY) {
          ClassRuleJson.writePortIn(json, row.getKey().portIn());
        }
        if (row.getKey().portOut() != ANY) {
          json.writeNumberField("out", row.getKey().portOut());
        }
        json.writeStringField("byLevel", row.getValue().toString());
        json.writeEndObject();
      }
    }
    json.writeEndArray();
  }

  private static void writeLevels(JsonGenerator json, ServiceLevels rule, Topology topology)
      throws IOException {
    Map<String, List<String>> sourcesByRow = new LinkedHashMap<>();
    for (int source : rule.firstTagVaries() ? topology.endpoints() : new int[0]) {
      char[] row = new char[topology.nodeCount()];
      for (int label = 0; label < row.length; label++) {
        row[label] = Character.forDigit(rule.firstTag(source, label), LaneMap.LEVELS);
      }
      sourcesByRow
          .computeIfAbsent(new String(row), key -> new ArrayList<>())
          .add(topology.nodeName(source));
    }
    json.writeArrayFieldStart("levels");
    for (Map.Entry<String, List<String>> row : sourcesByRow.entrySet()) {
      json.writeStartObject();
      json.writeFieldName("sources");
      json.writeArray(row.getValue().toArray(String[]::new), 0, row.getValue().size());
      json.writeStringField("byLabel", row.getKey());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** A node's maps, each as an exception to the more general ones before it. */
  private static Map<Way, LaneMap> rowsAt(int node, ServiceLevels rule, Topology topology) {
    Map<Way, LaneMap> rows = new LinkedHashMap<>();
    int[] portsIn =
        IntStream.range(
                topology.isEndpoint(node) ? Forwarder.SOURCE : 0,
                topology.isHost(node) ? 0 : topology.degree(node))
            .toArray();
    for (int out = 0; out < topology.degree(node); out++) {
      for (int in : portsIn) {
        LaneMap map = rule.map(node, in, out);
        if (!map.equals(find(rows, node, in, out))) {
          boolean first = in == portsIn[0];
          rows.put(new Way(node, first ? ANY : in, first && out == 0 ? ANY : out), map);
        }
      }
    }
    return rows;
  }

  private static LaneMap find(Map<Way, LaneMap> rows, int node, int in, int out) {
    LaneMap map = rows.get(new Way(node, in, out));
    map = map != null ? map : rows.get(new Way(node, ANY, out));
    return map != null ? map : rows.getOrDefault(new Way(node, ANY, ANY), LaneMap.IDENTITY);
  }

  void readLevels(JsonCursor json) throws IOException {
    sources.clear();
    Fields.read(
        json,
        "a row of levels",
        List.of("sources", "byLabel"),
        key -> {
          switch (key) {
            case "sources" ->
                json.items(
                    key, item -> sources.add(Fields.node(item, topology, item.string("a source"))));
            case "byLabel" -> digits = hexDigits(json, key, topology.nodeCount());
            default -> throw Fields.unknown(json, "a row of levels", key);
          }
        });
    for (int source : sources) {
      if (levelsBySource.put(source, digits) != null) {
        throw json.place().bad("'%s' has two rows of levels".formatted(topology.nodeName(source)));
      }
    }
  }

  void readLanes(JsonCursor json) throws IOException {
    in = ANY;
    out = ANY;
    Fields.read(
        json,
        "a row of lanes",
        List.of("node", "byLevel"),
        key -> {
          switch (key) {
            case "node" -> node = Fields.node(json, topology, json.string(key));
            case "in" -> in = ClassRuleJson.readPortIn(json);
            case "out" -> out = json.wholeNumber(key, 0, Integer.MAX_VALUE);
            case "byLevel" -> digits = hexDigits(json, key, LaneMap.LEVELS);
            default -> throw Fields.unknown(json, "a row of lanes", key);
          }
        });
    ClassRuleJson.requirePort(json, topology, node, Math.max(in, out));
    if (in != ANY && out == ANY) {
      throw json.place().bad("a row of lanes that has 'in' needs 'out' too");
    }
    if (maps.put(new Way(node, in, out), new LaneMap(HexFormat.fromHexDigitsToLong(digits)))
        != null) {
      throw json.place().bad("this row of lanes is listed twice");
    }
  }

  private static String hexDigits(JsonCursor json, String key, int length) throws IOException {
    String text = json.string(key);
    if (text.length() != length || !text.chars().allMatch(HexFormat::isHexDigit)) {
      throw json.place().bad("%s should be %d hex digits".formatted(key, length));
    }
    return text;
  }

  boolean isEmpty() {
    return levelsBySource.isEmpty() && maps.isEmpty();
  }

  ServiceLevels rule(Routes routes) {
    String[] rows = new String[topology.nodeCount()];
    Arrays.setAll(rows, source -> levelsBySource.getOrDefault(source, ""));
    return new ServiceLevels(
        routes,
        (from, to) ->
            rows[from].isEmpty() ? 0 : HexFormat.fromHexDigit(rows[from].charAt(routes.label(to))),
        (at, portIn, portOut) -> find(maps, at, portIn, portOut));
  }
}
