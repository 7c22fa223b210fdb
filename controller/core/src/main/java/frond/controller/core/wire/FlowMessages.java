package frond.controller.core.wire;

import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.controller.core.Datapath.OwnedRule;
import frond.openflow.flow.Action;
import frond.openflow.flow.FlowRule;
import frond.openflow.net.PortNumber;
import frond.openflow.wire.ActionCodec;
import frond.openflow.wire.Fault;
import frond.openflow.wire.InstructionCodec;
import frond.openflow.wire.MatchCodec;
import frond.openflow.wire.MessageType;
import frond.openflow.wire.Messages;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.Optional;
import org.projectfloodlight.openflow.exceptions.OFParseError;
import org.projectfloodlight.openflow.protocol.OFFactories;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFFlowMod;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.types.OFPort;

/**
 * Flow rules as OpenFlowJ's messages, which is what a provider sends and gets. They go by way of
 * their bytes, so that no field or action needs a second translation.
 */
public final class FlowMessages {
  public static final OFFactory FACTORY = OFFactories.getFactory(OFVersion.OF_13);

  private static final int ADD = 0;
  private static final int DELETE_STRICT = 4;
  private static final int SEND_FLOW_REMOVED = 1;
  private static final int ANY_GROUP = -1;
  private static final int STATISTICS_BEFORE_MATCH = 48;

  private FlowMessages() {}

  public static OFFlowMod add(OwnedRule owned) {
    return (OFFlowMod)
        message(InstructionCodec.write(owned.rule().treatment(), flowMod(ADD, 0, owned)));
  }

  /** Removes the rule only if it is still its owner's. */
  public static OFFlowMod remove(OwnedRule owned) {
    return (OFFlowMod) message(flowMod(DELETE_STRICT, -1, owned));
  }

  static OFMessage packetOut(PortNumber in, List<Action> actions, byte[] frame) {
    ByteBuf written = Unpooled.buffer();
    ActionCodec.write(actions, written);
    return message(
        start(MessageType.PACKET_OUT)
            .writeInt(Messages.NO_BUFFER)
            .writeInt(in.bits())
            .writeShort(written.readableBytes())
            .writeZero(6)
            .writeBytes(written)
            .writeBytes(frame));
  }

  private static ByteBuf flowMod(int command, long cookieMask, OwnedRule owned) {
    ByteBuf out =
        start(MessageType.FLOW_MOD)
            .writeLong(owned.application().cookie())
            .writeLong(cookieMask)
            .writeByte(owned.rule().table())
            .writeByte(command)
            .writeShort(owned.rule().timeouts().idle())
            .writeShort(owned.rule().timeouts().hard())
            .writeShort(owned.rule().priority())
            .writeInt(Messages.NO_BUFFER)
            .writeInt(PortNumber.ANY.bits())
            .writeInt(ANY_GROUP)
            .writeShort(owned.rule().isPermanent() ? 0 : SEND_FLOW_REMOVED)
            .writeZero(2);
    return MatchCodec.write(owned.rule().selector(), out);
  }

  static ByteBuf start(MessageType type) {
    return Messages.start(type).setInt(4, (int) FACTORY.nextXid());
  }

  static OFMessage message(ByteBuf bytes) {
    try {
      return FACTORY.getReader().readFrom(Messages.finish(bytes));
    } catch (OFParseError e) {
      throw new IllegalArgumentException("OpenFlow cannot say this rule or group", e);
    }
  }

  /** Empty for a rule that uses more of OpenFlow than a {@link FlowRule} can say. */
  public static Optional<FlowEntry> entry(OFFlowStatsEntry stats) {
    ByteBuf bytes = Unpooled.buffer();
    stats.writeTo(bytes);
    try {
      FlowRule rule =
          new FlowRule(
              stats.getTableId().getValue(),
              stats.getPriority(),
              MatchCodec.read(bytes.skipBytes(STATISTICS_BEFORE_MATCH)),
              InstructionCodec.read(bytes),
              new FlowRule.Timeouts(stats.getIdleTimeout(), stats.getHardTimeout()));
      return Optional.of(
          new FlowEntry(
              new ApplicationId(stats.getCookie().getValue()),
              rule,
              stats.getPacketCount().getValue(),
              stats.getByteCount().getValue(),
              stats.getDurationSec()));
    } catch (Fault.Refusal | IllegalArgumentException inexpressible) {
      return Optional.empty();
    }
  }

  public static PortNumber portNumber(OFPort port) {
    return PortNumber.of(port.getPortNumber());
  }
}
