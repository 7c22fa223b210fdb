package frond.controller.server.json;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.openflow.flow.Action;
import frond.openflow.flow.Field;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Group;
import frond.openflow.flow.Treatment;
import frond.openflow.flow.Treatment.Metadata;
import frond.openflow.net.PortNumber;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Treatments and their instructions, with ONOS's field names. An instance reads one treatment. */
final class TreatmentJson {
  private static final long LAST_32_BITS = 0xffff_ffffL;

  /** An action as it was asked for. A queue may name the port that it belongs to. */
  private record Step(String name, Action action, Optional<PortNumber> queuePort) {}

  private final Set<String> seen = new HashSet<>();
  private Metadata metadata = Metadata.NONE;
  private OptionalInt nextTable = OptionalInt.empty();

  private TreatmentJson() {}

  static ObjectNode write(Treatment treatment) {
    ObjectNode json = Json.object();
    ArrayNode instructions = json.putArray("instructions");
    treatment.immediate().forEach(action -> instructions.add(write(action)));
    Metadata metadata = treatment.metadata();
    if (metadata.mask() != 0) {
      instructions.add(
          typed("METADATA").put("metadata", metadata.value()).put("metadataMask", metadata.mask()));
    }
    treatment
        .nextTable()
        .ifPresent(table -> instructions.add(typed("TABLE").put("tableId", table)));
    if (treatment.equals(Treatment.DROP)) {
      instructions.add(typed("NOACTION"));
    }
    if (treatment.clearsDeferred()) {
      json.put("clearDeferred", true);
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
      ObjectNode json =
          modification(layer(field), field == Field.VLAN_VID ? "VLAN_ID" : field.name());
      return FieldJson.put(json, writtenKey(field), field, set.value());
    }
    if (action instanceof Action.PushVlan push) {
      return modification(2, "VLAN_PUSH").put("ethernetType", "0x%04x".formatted(push.type()));
    }
    return action instanceof Action.PopVlan
        ? modification(2, "VLAN_POP")
        : modification(3, "DEC_TTL");
  }

  private static int layer(Field field) {
    return switch (field) {
      case ETH_SRC, ETH_DST, VLAN_VID, VLAN_PCP -> 2;
      default -> field.name().matches("(IP|ARP).*") ? 3 : 4;
    };
  }

  private static String writtenKey(Field field) {
    return field == Field.VLAN_PCP ? "vlanPcp" : FieldJson.key(field);
  }

  private static ObjectNode modification(int layer, String subtype) {
    return typed("L" + layer + "MODIFICATION").put("subtype", subtype);
  }

  private static ObjectNode typed(String type) {
    return Json.object().put("type", type);
  }

  /** The member "treatment" of a rule. Without one, the rule drops. */
  static Treatment ofRule(Members rule) {
    return rule.object("treatment", json -> new TreatmentJson().read(json, false))
        .orElse(Treatment.DROP);
  }

  /** The member "treatment" of a group's bucket, which holds nothing but a set of actions. */
  static List<Action> ofBucket(Members bucket) {
    Treatment treatment =
        bucket
            .object("treatment", json -> new TreatmentJson().read(json, true))
            .orElse(Treatment.DROP);
    if (!treatment.equals(Treatment.of(treatment.immediate()))) {
      throw bucket.refusal("a bucket takes no TABLE, METADATA, \"deferred\" or \"clearDeferred\"");
    }
    return treatment.immediate();
  }

  private Treatment read(Members json, boolean isBucket) {
    List<Step> immediate = steps(json, "instructions");
    if (seen.contains("NOACTION") && !immediate.isEmpty()) {
      throw json.refusal("NOACTION contradicts " + immediate.get(0).name());
    }
    List<Step> deferred = steps(json, "deferred");
    requireSet(json, isBucket ? immediate : deferred);
    return new Treatment(
        actions(json, immediate, deferred),
        json.flag("clearDeferred", false),
        actions(json, deferred, immediate),
        metadata,
        nextTable);
  }

  private List<Step> steps(Members json, String name) {
    return json.items(name, this::instruction).stream().flatMap(Optional::stream).toList();
  }

  /** A switch would keep only the last of each kind, and a group in place of an output. */
  private static void requireSet(Members json, List<Step> steps) {
    Map<Integer, Step> byKind = new HashMap<>();
    for (Step step : steps) {
      Action kind = sends(step.action()) ? new Action.ToGroup(0) : step.action();
      Step rival = byKind.put(kind.rank(), step);
      if (rival != null) {
        throw json.refusal(
            "a bucket or \"deferred\" is a set of actions, in which %s would cancel %s"
                .formatted(step.name(), rival.name()));
      }
    }
  }

  private static boolean sends(Action action) {
    return action instanceof Action.Output || action instanceof Action.ToGroup;
  }

  /** OpenFlow 1.3 has no port in its action for a queue, so that takes an output after it. */
  private List<Action> actions(Members json, List<Step> steps, List<Step> others) {
    List<Action> asked = steps.stream().map(Step::action).toList();
    boolean goesNowhere =
        nextTable.isEmpty()
            && asked.stream().noneMatch(TreatmentJson::sends)
            && others.stream().map(Step::action).noneMatch(TreatmentJson::sends);
    List<Action> actions = new ArrayList<>();
    for (int at = 0; at < steps.size(); at++) {
      actions.add(asked.get(at));
      Optional<Action> output = steps.get(at).queuePort().map(Action.Output::new);
      if (output.isPresent() && goesNowhere) {
        actions.add(output.get());
      } else if (output.isPresent() && asked.lastIndexOf(output.get()) < at) {
        throw json.refusal("QUEUE names a \"port\", but no OUTPUT to that port follows it");
      }
    }
    return actions;
  }

  /** Empty for an instruction that is no action. */
  private Optional<Step> instruction(Members json) {
    String type = json.text("type");
    if (!seen.add(type) && (type.equals("TABLE") || type.equals("METADATA"))) {
      throw json.refusal("a treatment takes only one " + type);
    }
    switch (type) {
      case "NOACTION" -> {}
      case "TABLE" ->
          nextTable = OptionalInt.of((int) json.number("tableId", 0, FlowRule.LAST_TABLE));
      case "METADATA" -> {
        long mask = json.has("metadataMask") ? json.number("metadataMask") : -1;
        metadata = new Metadata(json.number("metadata") & mask, mask);
      }
      default -> {
        boolean hasPort = type.equals("QUEUE") && json.has("port");
        return Optional.of(
            new Step(
                type.endsWith("MODIFICATION") ? json.text("subtype") : type,
                action(type, json),
                hasPort ? Optional.of(outputPort(json)) : Optional.empty()));
      }
    }
    return Optional.empty();
  }

  private static Action action(String type, Members json) {
    return switch (type) {
      case "OUTPUT" -> new Action.Output(outputPort(json));
      case "GROUP" -> new Action.ToGroup(json.number("groupId", 0, Group.LAST_ID));
      case "QUEUE" -> new Action.SetQueue(json.number("queueId", 0, LAST_32_BITS));
      case "L2MODIFICATION", "L3MODIFICATION", "L4MODIFICATION" -> modification(json);
      default -> throw json.refusal("the instruction " + type + " is not supported");
    };
  }

  private static PortNumber outputPort(Members json) {
    PortNumber port = FieldJson.port(json, "port");
    if (port.equals(PortNumber.TABLE) || port.equals(PortNumber.ANY)) {
      throw json.refusal("OpenFlow lets no rule or group send to the port " + port);
    }
    return port;
  }

  private static Action modification(Members json) {
    String subtype = json.text("subtype");
    return switch (subtype) {
      case "VLAN_PUSH" -> push(json);
      case "VLAN_POP" -> new Action.PopVlan();
      case "DEC_TTL" -> new Action.DecrementTtl();
      case "VLAN_ID" -> set(Field.VLAN_VID, json);
      case "IP_TTL" -> set(Field.IP_TTL, json);
      default ->
          set(
              FieldJson.named(subtype)
                  .filter(Field::isSettable)
                  .orElseThrow(() -> json.refusal("the subtype " + subtype + " is not supported")),
              json);
    };
  }

  private static Action push(Members json) {
    int type = (int) json.number("ethernetType", 0, Field.ETH_TYPE.allBits(), Frame.VLAN);
    if (!Frame.isTag(type)) {
      throw json.refusal("\"ethernetType\" must be 0x8100 or 0x88a8");
    }
    return new Action.PushVlan(type);
  }

  private static Action set(Field field, Members json) {
    long value = FieldJson.get(json, writtenKey(field), field)[0];
    if (field == Field.VLAN_VID && value == 0) {
      throw json.refusal("\"vlanId\" cannot be set to none; VLAN_POP takes a tag off");
    }
    return new Action.SetField(field, value);
  }
}
