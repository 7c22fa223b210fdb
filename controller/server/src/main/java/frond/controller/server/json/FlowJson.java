package frond.controller.server.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.controller.api.flow.FlowEntry;
import frond.controller.server.http.HttpError;
import frond.openflow.flow.Action;
import frond.openflow.flow.Criterion;
import frond.openflow.flow.Field;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.DeviceId;
import frond.openflow.net.PortNumber;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Flow rules with ONOS's field names. */
public final class FlowJson {
  private static final long LAST_32_BITS = 0xffff_ffffL;

  private FlowJson() {}

  /** A rule's id comes from its table, priority and match, so it is the same in every run. */
  public static String id(DeviceId device, FlowRule rule) {
    UUID digest = UUID.nameUUIDFromBytes((device + " " + rule.key()).getBytes(UTF_8));
    return Long.toString(digest.getMostSignificantBits() >>> 1);
  }

  /** Whether the API has words for all of a rule. */
  public static boolean canWrite(FlowRule rule) {
    Treatment treatment = rule.treatment();
    return rule.selector().criteria().stream().map(Criterion::field).allMatch(FieldJson::knows)
        && treatment.actions().allMatch(FlowJson::canWrite)
        && !treatment.clearsDeferred()
        && (treatment.metadata().mask() == 0 || treatment.metadata().mask() == -1);
  }

  private static boolean canWrite(Action action) {
    if (action instanceof Action.SetField set) {
      return FieldJson.knows(set.field());
    }
    return action instanceof Action.PushVlan
        ? action.equals(new Action.PushVlan())
        : !(action instanceof Action.DecrementTtl);
  }

  public static ObjectNode write(DeviceId device, String application, FlowEntry entry) {
    FlowRule rule = entry.rule();
    ObjectNode json =
        Json.object()
            .put("id", id(device, rule))
            .put("appId", application)
            .put("deviceId", device.toString())
            .put("tableId", rule.table())
            .put("priority", rule.priority())
            .put("timeout", 0)
            .put("isPermanent", true)
            .put("state", "ADDED")
            .put("life", entry.seconds())
            .put("packets", entry.packets())
            .put("bytes", entry.bytes());
    json.set(
        "selector",
        Json.list("criteria", rule.selector().criteria().stream().map(FieldJson::write)));
    json.set("treatment", write(rule.treatment()));
    return json;
  }

  private static ObjectNode write(Treatment treatment) {
    ObjectNode json = Json.object();
    ArrayNode instructions = json.putArray("instructions");
    treatment.immediate().forEach(action -> instructions.add(write(action)));
    if (treatment.metadata().mask() != 0) {
      instructions.add(
          typed("METADATA").put("metadata", treatment.metadata().value()).put("metadataMask", -1));
    }
    treatment
        .nextTable()
        .ifPresent(table -> instructions.add(typed("TABLE").put("tableId", table)));
    if (treatment.equals(Treatment.DROP)) {
      instructions.add(typed("NOACTION"));
    }
    ArrayNode deferred = json.putArray("deferred");
    treatment.deferred().forEach(action -> deferred.add(write(action)));
    return json;
  }

  private static ObjectNode write(Action action) {
    if (action instanceof Action.Output output) {
      return typed("OUTPUT").put("port", output.port().toString());
    }
    if (action instanceof Action.ToGroup group) {
      return typed("GROUP").put("groupId", group.id());
    }
    if (action instanceof Action.SetQueue queue) {
      return typed("QUEUE").put("queueId", queue.queue());
    }
    if (action instanceof Action.SetField set) {
      Field field = set.field();
      String subtype = field == Field.VLAN_VID ? "VLAN_ID" : field.name();
      ObjectNode json = typed("L" + layer(field) + "MODIFICATION").put("subtype", subtype);
      return FieldJson.put(json, writtenKey(field), field, set.value());
    }
    return typed("L2MODIFICATION")
        .put("subtype", action instanceof Action.PushVlan ? "VLAN_PUSH" : "VLAN_POP");
  }

  private static int layer(Field field) {
    return switch (field) {
      case IP_PROTO, IPV4_SRC, IPV4_DST -> 3;
      case TCP_SRC, TCP_DST, UDP_SRC, UDP_DST, ICMPV6_TYPE -> 4;
      default -> 2;
    };
  }

  private static String writtenKey(Field field) {
    return field == Field.VLAN_PCP ? "vlanPcp" : FieldJson.key(field);
  }

  private static ObjectNode typed(String type) {
    return Json.object().put("type", type);
  }

  /** Refuses what it cannot honour, so that no rule is installed with a part left out. */
  public static FlowRule read(JsonNode json) {
    if (!json.path("isPermanent").asBoolean() && json.path("timeout").asLong() != 0) {
      throw HttpError.badRequest("rules with a timeout are not supported; set \"isPermanent\"");
    }
    try {
      return new FlowRule(
          json.has("tableId") ? table(json) : 0,
          (int) Json.number(json, "priority", 0, FlowRule.MAX_PRIORITY),
          new Selector(
              Json.items(json.path("selector"), "criteria").stream().map(FieldJson::read).toList()),
          treatment(json.path("treatment")));
    } catch (IllegalArgumentException impossible) {
      throw HttpError.badRequest("" + impossible.getMessage());
    }
  }

  private static int table(JsonNode json) {
    return (int) Json.number(json, "tableId", 0, FlowRule.LAST_TABLE);
  }

  private static Treatment treatment(JsonNode json) {
    List<Action> immediate = new ArrayList<>();
    Treatment rest = Treatment.DROP;
    for (JsonNode instruction : Json.items(json, "instructions")) {
      switch (Json.text(instruction, "type")) {
        case "NOACTION" -> {}
        case "TABLE" -> rest = rest.thenTable(table(instruction));
        case "METADATA" -> rest = rest.writingMetadata(metadata(instruction));
        default -> immediate.add(action(instruction));
      }
    }
    List<Action> deferred = Json.items(json, "deferred").stream().map(FlowJson::action).toList();
    return new Treatment(immediate, false, deferred, rest.metadata(), rest.nextTable());
  }

  private static long metadata(JsonNode json) {
    if (json.has("metadataMask") && Json.number(json, "metadataMask") != -1) {
      throw HttpError.badRequest("metadata can only be written whole");
    }
    return Json.number(json, "metadata");
  }

  private static Action action(JsonNode json) {
    String type = Json.text(json, "type");
    return switch (type) {
      case "OUTPUT" -> new Action.Output(port(json));
      case "QUEUE" -> new Action.SetQueue(Json.number(json, "queueId", 0, LAST_32_BITS));
      case "L2MODIFICATION", "L3MODIFICATION", "L4MODIFICATION" -> modification(json);
      default -> throw HttpError.badRequest("the instruction " + type + " is not supported");
    };
  }

  private static PortNumber port(JsonNode json) {
    return switch (Json.text(json, "port")) {
      case "CONTROLLER" -> PortNumber.CONTROLLER;
      case "IN_PORT" -> PortNumber.IN_PORT;
      default -> new PortNumber(Json.number(json, "port", 1, LAST_32_BITS));
    };
  }

  private static Action modification(JsonNode json) {
    String subtype = Json.text(json, "subtype");
    return switch (subtype) {
      case "VLAN_PUSH" -> new Action.PushVlan();
      case "VLAN_POP" -> new Action.PopVlan();
      default -> {
        Field field = subtype.equals("VLAN_ID") ? Field.VLAN_VID : FieldJson.named(subtype);
        yield new Action.SetField(field, FieldJson.get(json, writtenKey(field), field));
      }
    };
  }
}
