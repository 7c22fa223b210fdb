package frond.controller.server.json;

import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.controller.api.flow.FlowEntry;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.FlowRule.Timeouts;
import frond.openflow.flow.Selector;
import frond.openflow.net.DeviceId;
import java.util.List;

/** Flow rules with ONOS's field names. */
public final class FlowJson {
  /** Whether a switch holds a rule, or has yet to take it back. */
  public enum State {
    ADDED,
    PENDING_ADD
  }

  private FlowJson() {}

  /** A rule's id comes from its table, priority and match, so it is the same in every run. */
  public static String id(DeviceId device, FlowRule rule) {
    return Long.toString(Json.digest(device + " " + rule.key()));
  }

  public static ObjectNode write(
      DeviceId device, String application, FlowEntry entry, State state) {
    FlowRule rule = entry.rule();
    ObjectNode json =
        Json.object()
            .put("id", id(device, rule))
            .put("appId", application)
            .put("deviceId", device.toString())
            .put("tableId", rule.table())
            .put("tableName", Integer.toString(rule.table()))
            .put("groupId", 0)
            .put("priority", rule.priority())
            .put("timeout", rule.timeouts().idle())
            .put("isPermanent", rule.isPermanent())
            .put("state", state.name())
            .put("life", entry.seconds())
            .put("liveType", "UNKNOWN")
            .put("lastSeen", System.currentTimeMillis())
            .put("packets", entry.packets())
            .put("bytes", entry.bytes());
    if (rule.timeouts().hard() != 0) {
      json.put("hardTimeout", rule.timeouts().hard());
    }
    json.set("selector", Json.list("criteria", FieldJson.write(rule.selector()).stream()));
    json.set("treatment", TreatmentJson.write(rule.treatment()));
    return json;
  }

  /** All of a rule but its "deviceId" and "appId". */
  public static FlowRule read(Members json) {
    json.allowReported("id", "state", "life", "liveType", "lastSeen", "packets", "bytes");
    if (json.has("groupId") && json.number("groupId") != 0) {
      throw json.refusal("\"groupId\" belongs in a GROUP instruction");
    }
    int table = (int) json.number("tableId", 0, FlowRule.LAST_TABLE, 0);
    if (!json.optionalText("tableName").orElse("" + table).equals("" + table)) {
      throw json.refusal("\"tableName\" contradicts the \"tableId\" " + table);
    }
    return new FlowRule(
        table,
        (int) json.number("priority", 0, FlowRule.MAX_PRIORITY),
        json.object("selector", FlowJson::selector).orElse(Selector.ALL),
        TreatmentJson.ofRule(json),
        timeouts(json));
  }

  private static Selector selector(Members json) {
    return new Selector(
        json.items("criteria", FieldJson::read).stream().flatMap(List::stream).toList());
  }

  /** As in ONOS, "timeout" counts idle time, and only for a rule that is not permanent. */
  private static Timeouts timeouts(Members json) {
    int hard = (int) json.number("hardTimeout", 0, Timeouts.MOST_SECONDS, 0);
    if (json.flag("isPermanent", false)) {
      if (hard != 0) {
        throw json.refusal("\"hardTimeout\" contradicts \"isPermanent\"");
      }
      json.number("timeout", 0, Long.MAX_VALUE, 0);
      return Timeouts.NONE;
    }
    int idle = (int) json.number("timeout", 0, Timeouts.MOST_SECONDS, 0);
    if (idle == 0 && hard == 0 && json.has("isPermanent")) {
      throw json.refusal("\"isPermanent\" is false, so the rule needs a \"timeout\" above 0");
    }
    return new Timeouts(idle, hard);
  }
}
