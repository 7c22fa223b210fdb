package frond.plan.file;

import com.fasterxml.jackson.core.JsonToken;
import frond.plan.ChannelRule;
import frond.plan.IntervalTable;
import frond.plan.PortSet;
import frond.topologies.formats.JsonCursor;
import frond.topologies.model.Topology;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one entry of a node's table. */
final class EntryReader {
  private static final List<String> REQUIRED = List.of("from", "to", "via");

  private final Topology topology;
  private final int node;
  private final Neighbours neighbours;
  private final @Nullable ChannelRule[] rulesOut;
  private final IntArrayList via = new IntArrayList();
  private final IntArrayList statedPorts = new IntArrayList();
  private final IntArrayList weights = new IntArrayList();
  private int from;
  private int to;
  private @Nullable ChannelRule rule;

  EntryReader(
      Topology topology, int node, Neighbours neighbours, @Nullable ChannelRule[] rulesOut) {
    this.topology = topology;
    this.node = node;
    this.neighbours = neighbours;
    this.rulesOut = rulesOut;
  }

  IntervalTable.Entry read(JsonCursor json) throws IOException {
    int labels = topology.nodeCount();
    Fields.read(
        json,
        "an entry",
        REQUIRED,
        key -> {
          switch (key) {
            case "from" -> from = json.wholeNumber("from", 0, labels - 1);
            case "to" -> to = json.wholeNumber("to", 0, labels) % labels;
            case "via" ->
                each(json, key, item -> via.add(Fields.node(item, topology, item.string("via"))));
            case "port" ->
                each(
                    json,
                    key,
                    item ->
                        statedPorts.add(item.wholeNumber("port", 0, topology.degree(node) - 1)));
            case "weights" ->
                each(
                    json,
                    key,
                    item -> weights.add(item.wholeNumber("a weight", 1, PortSet.MOST_WEIGHT)));
            case "rule" -> rule = json.choice("rule", ChannelRule.values());
            default -> throw Fields.unknown(json, "an entry", key);
          }
        });
    PortSet ports = ports(json.place());
    if (rule != null) {
      rulesOut[topology.channel(node, ports.port(0))] = rule;
    }
    return new IntervalTable.Entry(from, to, ports);
  }

  /** Takes one value or a list of them. */
  private static void each(JsonCursor json, String key, JsonCursor.Reading value)
      throws IOException {
    if (json.isAt(JsonToken.START_ARRAY)) {
      json.items(key, value);
    } else {
      value.from(json);
    }
  }

  private PortSet ports(Place place) {
    if (via.isEmpty()
        || Stream.of(statedPorts, weights)
            .anyMatch(list -> !list.isEmpty() && list.size() != via.size())) {
      throw place.bad("an entry needs a neighbour, and port and weights need an item for each");
    }
    int[] ports = new int[via.size()];
    Arrays.setAll(ports, at -> port(at, place));
    try {
      return weights.isEmpty() ? PortSet.of(ports) : PortSet.weighted(ports, weights.toIntArray());
    } catch (IllegalArgumentException repeated) {
      throw place.bad("in an entry of " + quoted(node) + ", " + repeated.getMessage());
    }
  }

  private int port(int at, Place place) {
    int next = via.getInt(at);
    int port = statedPorts.isEmpty() ? neighbours.portTo(next) : statedPorts.getInt(at);
    if (port == Neighbours.NONE) {
      throw place.bad(quoted(next) + " is no neighbour of " + quoted(node));
    }
    if (port == Neighbours.SEVERAL) {
      throw place.bad("several links lead to " + quoted(next) + "; the entry needs a port");
    }
    if (topology.neighbour(node, port) != next) {
      throw place.bad("port " + port + " does not lead to " + quoted(next));
    }
    return port;
  }

  private String quoted(int any) {
    return Source.quote(topology.nodeName(any));
  }
}
