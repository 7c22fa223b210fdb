package frond.plan.file;

import com.fasterxml.jackson.core.JsonGenerator;
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.Routes;
import frond.plan.ServiceLevels;
import frond.plan.Turns;
import frond.plan.Turns.Turn;
import frond.topologies.formats.JsonCursor;
import frond.topologies.model.Topology;
import frond.topologies.support.Spelling;
import frond.topologies.text.Numbers;
import frond.topologies.text.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The {@code classes} member of a plan file, both ways. */
final class ClassRuleJson {
  /** What a turn has in place of a port in. */
  private enum NoPort {
    SOURCE,
    ANY
  }

  private enum Kind {
    NONE,
    STRUCTURED,
    HOPS,
    DESTINATION,
    FEWEST,
    LEVELS
  }

  private final Topology topology;
  private final int mostClasses;
  private final List<Turn> turns = new ArrayList<>();
  private final Set<List<Integer>> conditions = new HashSet<>();
  private final ServiceLevelsJson levels;
  private Kind kind = Kind.NONE;
  private int count;

  private ClassRuleJson(Topology topology) {
    this.topology = topology;
    levels = new ServiceLevelsJson(topology);
    // No route is longer than the network is large, so no rule has a use for more.
    mostClasses = Math.max(256, topology.nodeCount() + 1);
  }

  static void write(JsonGenerator json, ClassRule rule, Routes routes) throws IOException {
    json.writeStartObject();
    json.writeStringField("rule", rule.name());
    json.writeNumberField("count", rule.count());
    if (rule instanceof Turns listed) {
      writeTurns(json, listed, routes.topology());
    } else if (rule instanceof ServiceLevels levels) {
      ServiceLevelsJson.write(json, levels, routes.topology());
    }
    json.writeEndObject();
  }

  static void writeTurns(JsonGenerator json, Turns listed, Topology topology) throws IOException {
    json.writeArrayFieldStart("turns");
    for (Turn turn : listed.turns()) {
      writeTurn(json, turn, topology);
    }
    json.writeEndArray();
  }

  static Turns readTurns(JsonCursor json, Topology topology) throws IOException {
    ClassRuleJson reader = new ClassRuleJson(topology);
    json.items("turns", item -> reader.new TurnReader().read(item));
    return new Turns(reader.turns);
  }

  private static void writeTurn(JsonGenerator json, Turn turn, Topology topology)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("node", topology.nodeName(turn.node()));
    writePortIn(json, turn.portIn());
    json.writeNumberField("out", turn.portOut());
    json.writeNumberField("class", turn.current());
    json.writeNumberField("next", turn.next());
    json.writeEndObject();
  }

  static void writePortIn(JsonGenerator json, int portIn) throws IOException {
    switch (portIn) {
      case Forwarder.SOURCE -> json.writeStringField("in", Spelling.of(NoPort.SOURCE));
      case Turns.ANY_PORT -> json.writeStringField("in", Spelling.of(NoPort.ANY));
      default -> json.writeNumberField("in", portIn);
    }
  }

  /** The rule, once the labels are known: they may come later in the file. */
  static Function<Routes, ClassRule> read(JsonCursor json, Topology topology) throws IOException {
    return new ClassRuleJson(topology).read(json);
  }

  private Function<Routes, ClassRule> read(JsonCursor json) throws IOException {
    Fields.read(
        json,
        "classes",
        List.of("rule", "count"),
        key -> {
          switch (key) {
            case "rule" -> kind = json.choice("rule", Kind.values());
            case "count" -> count = json.wholeNumber("count", 1, mostClasses);
            case "turns" -> json.items("turns", item -> new TurnReader().read(item));
            case "levels" -> json.items("levels", levels::readLevels);
            case "lanes" -> json.items("lanes", levels::readLanes);
            default -> throw Fields.unknown(json, "classes", key);
          }
        });
    if (kind != Kind.FEWEST && !turns.isEmpty()) {
      throw json.place().bad("the rule '" + Spelling.of(kind) + "' takes no turns");
    }
    Place place = json.place();
    if (kind != Kind.LEVELS && !levels.isEmpty()) {
      throw place.bad("the rule '" + Spelling.of(kind) + "' takes no levels or lanes");
    }
    return routes -> rule(routes, place);
  }

  private ClassRule rule(Routes routes, Place place) {
    ClassRule rule =
        switch (kind) {
          case NONE -> new ClassRule.Single();
          case STRUCTURED -> new ClassRule.Structured(count);
          case HOPS -> new ClassRule.Hops(count);
          case DESTINATION -> new ClassRule.Destination(topology.nodeCount());
          case FEWEST -> new Turns(turns);
          case LEVELS -> levels.rule(routes);
        };
    if (rule.count() > count) {
      throw place.bad("count is %d, but the rule uses %d".formatted(count, rule.count()));
    }
    return rule;
  }

  private final class TurnReader {
    private int node;
    private int in;
    private int out;
    private int current;
    private int next;

    void read(JsonCursor json) throws IOException {
      Fields.read(
          json,
          "a turn",
          List.of("node", "in", "out", "class", "next"),
          key -> {
            switch (key) {
              case "node" -> node = Fields.node(json, topology, json.string("node"));
              case "in" -> in = readPortIn(json);
              case "out" -> out = json.wholeNumber("out", 0, Integer.MAX_VALUE);
              case "class" -> current = json.wholeNumber("class", 0, mostClasses - 1);
              case "next" -> next = json.wholeNumber("next", 0, mostClasses - 1);
              default -> throw Fields.unknown(json, "a turn", key);
            }
          });
      requirePort(json, topology, node, Math.max(in, out));
      if (!conditions.add(List.of(node, in, out, current))) {
        throw json.place().bad("this turn is listed twice");
      }
      turns.add(new Turn(node, in, out, current, next));
    }
  }

  static void requirePort(JsonCursor json, Topology topology, int node, int port) {
    if (port >= topology.degree(node)) {
      throw json.place().bad("'%s' has no port %d".formatted(topology.nodeName(node), port));
    }
  }

  static int readPortIn(JsonCursor json) throws IOException {
    if (Numbers.isPlain(json.text())) {
      return json.wholeNumber("in", 0, Integer.MAX_VALUE);
    }
    return switch (json.choice("in", NoPort.values())) {
      case SOURCE -> Forwarder.SOURCE;
      case ANY -> Turns.ANY_PORT;
    };
  }
}
