package frond.plan.file;

import frond.topologies.formats.JsonCursor;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads the strict objects of a plan, where a mistyped or missing key would change its meaning. */
final class Fields {
  private Fields() {}

  /** Hands over each member, and refuses a repeated key or the lack of a required one. */
  static void read(JsonCursor json, String what, List<String> required, JsonCursor.Member member)
      throws IOException {
    List<String> seen = new ArrayList<>();
    json.members(
        what,
        key -> {
          if (seen.contains(key)) {
            throw json.place().bad(what + " has " + Source.quote(key) + " twice");
          }
          seen.add(key);
          member.read(key);
        });
    for (String key : required) {
      if (!seen.contains(key)) {
        throw json.place().bad(what + " has no " + Source.quote(key));
      }
    }
  }

  static BadInputException unknown(JsonCursor json, String what, String key) {
    return json.place().bad(what + " has the unknown key " + Source.quote(key));
  }

  static int node(JsonCursor json, Topology topology, String name) {
    return topology
        .findNode(name)
        .orElseThrow(() -> json.place().bad("the topology has no node " + Source.quote(name)));
  }
}
