package frond.controller.core.wire;

import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.controller.core.Datapath.OwnedRule;
import frond.openflow.flow.Action;
import frond.openflow.flow.Criterion;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.PortNumber;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.projectfloodlight.openflow.protocol.OFFactories;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFFlowMod;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.protocol.action.OFAction;
import org.projectfloodlight.openflow.protocol.action.OFActionOutput;
import org.projectfloodlight.openflow.protocol.action.OFActionPopVlan;
import org.projectfloodlight.openflow.protocol.action.OFActionPushVlan;
import org.projectfloodlight.openflow.protocol.action.OFActionSetField;
import org.projectfloodlight.openflow.protocol.action.OFActionSetQueue;
import org.projectfloodlight.openflow.protocol.instruction.OFInstruction;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionApplyActions;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionGotoTable;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionWriteActions;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionWriteMetadata;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructions;
import org.projectfloodlight.openflow.protocol.match.Match;
import org.projectfloodlight.openflow.protocol.match.MatchField;
import org.projectfloodlight.openflow.types.EthType;
import org.projectfloodlight.openflow.types.OFBufferId;
import org.projectfloodlight.openflow.types.OFGroup;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.TableId;
import org.projectfloodlight.openflow.types.U64;

/** Flow rules to and from OpenFlow 1.3. */
public final class FlowCodec {
  public static final OFFactory FACTORY = OFFactories.getFactory(OFVersion.OF_13);

  private static final int WHOLE_PACKET = 0xffff;

  private FlowCodec() {}

  public static OFFlowMod add(OwnedRule owned) {
    return identify(FACTORY.buildFlowAdd(), owned)
        .setInstructions(instructions(owned.rule().treatment()))
        .build();
  }

  /** Removes the rule only if it is still its owner's. */
  public static OFFlowMod remove(OwnedRule owned) {
    return identify(FACTORY.buildFlowDeleteStrict(), owned).setCookieMask(U64.NO_MASK).build();
  }

  private static OFFlowMod.Builder identify(OFFlowMod.Builder builder, OwnedRule owned) {
    Match.Builder match = FACTORY.buildMatch();
    for (Criterion criterion : owned.rule().selector().criteria()) {
      WireField.of(criterion.field()).addTo(match, criterion);
    }
    return builder
        .setCookie(U64.of(owned.application().cookie()))
        .setTableId(TableId.of(owned.rule().table()))
        .setPriority(owned.rule().priority())
        .setMatch(match.build())
        .setBufferId(OFBufferId.NO_BUFFER)
        .setOutPort(OFPort.ANY)
        .setOutGroup(OFGroup.ANY);
  }

  private static List<OFInstruction> instructions(Treatment treatment) {
    OFInstructions make = FACTORY.instructions();
    List<OFInstruction> all = new ArrayList<>();
    if (!treatment.immediate().isEmpty()) {
      all.add(make.applyActions(treatment.immediate().stream().map(FlowCodec::encode).toList()));
    }
    if (!treatment.deferred().isEmpty()) {
      all.add(make.writeActions(treatment.deferred().stream().map(FlowCodec::encode).toList()));
    }
    treatment.metadata().ifPresent(bits -> all.add(make.writeMetadata(U64.of(bits), U64.NO_MASK)));
    treatment.nextTable().ifPresent(table -> all.add(make.gotoTable(TableId.of(table))));
    return all;
  }

  static OFAction encode(Action action) {
    if (action instanceof Action.Output output) {
      return FACTORY.actions().output(OFPort.of((int) output.port().value()), WHOLE_PACKET);
    }
    if (action instanceof Action.SetField set) {
      return FACTORY.actions().setField(WireField.of(set.field()).oxm(FACTORY, set.value()));
    }
    if (action instanceof Action.SetQueue queue) {
      return FACTORY.actions().setQueue(queue.queue());
    }
    return action instanceof Action.PushVlan
        ? FACTORY.actions().pushVlan(EthType.VLAN_FRAME)
        : FACTORY.actions().popVlan();
  }

  /** Empty for a rule that uses more of OpenFlow than a {@link FlowRule} can say. */
  public static Optional<FlowEntry> entry(OFFlowStatsEntry stats) {
    try {
      FlowRule rule =
          new FlowRule(
              stats.getTableId().getValue(),
              stats.getPriority(),
              selector(stats.getMatch()),
              treatment(stats.getInstructions()));
      return Optional.of(
          new FlowEntry(
              new ApplicationId(stats.getCookie().getValue()),
              rule,
              stats.getPacketCount().getValue(),
              stats.getByteCount().getValue(),
              stats.getDurationSec()));
    } catch (IllegalArgumentException inexpressible) {
      return Optional.empty();
    }
  }

  private static Selector selector(Match match) {
    List<Criterion> criteria = new ArrayList<>();
    for (MatchField<?> field : match.getMatchFields()) {
      criteria.add(known(field).criterionIn(match));
    }
    return new Selector(criteria);
  }

  private static WireField<?> known(MatchField<?> field) {
    return WireField.of(field).orElseThrow(() -> new IllegalArgumentException(field.getName()));
  }

  private static Treatment treatment(List<OFInstruction> instructions) {
    List<Action> immediate = List.of();
    List<Action> deferred = List.of();
    OptionalLong metadata = OptionalLong.empty();
    OptionalInt nextTable = OptionalInt.empty();
    for (OFInstruction instruction : instructions) {
      if (instruction instanceof OFInstructionApplyActions apply) {
        immediate = apply.getActions().stream().map(FlowCodec::decode).toList();
      } else if (instruction instanceof OFInstructionWriteActions write) {
        deferred = write.getActions().stream().map(FlowCodec::decode).toList();
      } else if (instruction instanceof OFInstructionWriteMetadata write
          && write.getMetadataMask().equals(U64.NO_MASK)) {
        metadata = OptionalLong.of(write.getMetadata().getValue());
      } else if (instruction instanceof OFInstructionGotoTable next) {
        nextTable = OptionalInt.of(next.getTableId().getValue());
      } else {
        throw new IllegalArgumentException(instruction.getType().name());
      }
    }
    return new Treatment(immediate, deferred, metadata, nextTable);
  }

  private static Action decode(OFAction action) {
    if (action instanceof OFActionOutput output) {
      return new Action.Output(portNumber(output.getPort()));
    }
    if (action instanceof OFActionSetField set) {
      WireField<?> field = known(set.getField().getMatchField());
      return new Action.SetField(field.field(), field.valueOf(set.getField()));
    }
    if (action instanceof OFActionSetQueue queue) {
      return new Action.SetQueue(queue.getQueueId());
    }
    if (action instanceof OFActionPushVlan push && push.getEthertype().equals(EthType.VLAN_FRAME)) {
      return new Action.PushVlan();
    }
    if (action instanceof OFActionPopVlan) {
      return new Action.PopVlan();
    }
    throw new IllegalArgumentException(action.getType().name());
  }

  public static PortNumber portNumber(OFPort port) {
    return new PortNumber(Integer.toUnsignedLong(port.getPortNumber()));
  }
}
