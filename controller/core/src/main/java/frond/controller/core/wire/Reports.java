package frond.controller.core.wire;

import frond.controller.api.flow.GroupStatistics;
import frond.controller.api.flow.GroupStatistics.Count;
import frond.controller.api.net.Device;
import frond.controller.api.net.Port;
import frond.controller.api.net.PortStatistics;
import frond.controller.api.packet.InboundPacket;
import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.MacAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.projectfloodlight.openflow.protocol.OFDescStatsReply;
import org.projectfloodlight.openflow.protocol.OFErrorMsg;
import org.projectfloodlight.openflow.protocol.OFGroupStatsEntry;
import org.projectfloodlight.openflow.protocol.OFPacketIn;
import org.projectfloodlight.openflow.protocol.OFPortConfig;
import org.projectfloodlight.openflow.protocol.OFPortDesc;
import org.projectfloodlight.openflow.protocol.OFPortState;
import org.projectfloodlight.openflow.protocol.OFPortStatsEntry;
import org.projectfloodlight.openflow.protocol.errormsg.OFBadActionErrorMsg;
import org.projectfloodlight.openflow.protocol.errormsg.OFBadInstructionErrorMsg;
import org.projectfloodlight.openflow.protocol.errormsg.OFBadMatchErrorMsg;
import org.projectfloodlight.openflow.protocol.errormsg.OFBadRequestErrorMsg;
import org.projectfloodlight.openflow.protocol.errormsg.OFFlowModFailedErrorMsg;
import org.projectfloodlight.openflow.protocol.errormsg.OFGroupModFailedErrorMsg;
import org.projectfloodlight.openflow.protocol.match.MatchField;
import org.projectfloodlight.openflow.types.OFPort;

/** What a switch reports, in the services' terms. */
public final class Reports {
  private Reports() {}

  /** A switch that has just connected. */
  public static Device device(DeviceId id, OFDescStatsReply about) {
    return new Device(
        id,
        about.getMfrDesc(),
        about.getHwDesc(),
        about.getSwDesc(),
        about.getSerialNum(),
        Instant.now());
  }

  public static Port port(OFPortDesc port) {
    return new Port(
        FlowMessages.portNumber(port.getPortNo()),
        port.getName(),
        new MacAddress(port.getHwAddr().getLong()),
        !port.getConfig().contains(OFPortConfig.PORT_DOWN)
            && !port.getState().contains(OFPortState.LINK_DOWN),
        port.getCurrSpeed() / 1000);
  }

  static PortStatistics statistics(OFPortStatsEntry entry) {
    return new PortStatistics(
        FlowMessages.portNumber(entry.getPortNo()),
        entry.getRxPackets().getValue(),
        entry.getTxPackets().getValue(),
        entry.getRxBytes().getValue(),
        entry.getTxBytes().getValue(),
        entry.getRxDropped().getValue(),
        entry.getTxDropped().getValue(),
        entry.getRxErrors().getValue(),
        entry.getTxErrors().getValue(),
        Duration.ofSeconds(entry.getDurationSec(), entry.getDurationNsec()));
  }

  static GroupStatistics statistics(OFGroupStatsEntry entry) {
    return new GroupStatistics(
        Integer.toUnsignedLong(entry.getGroup().getGroupNumber()),
        entry.getRefCount(),
        entry.getDurationSec(),
        new Count(entry.getPacketCount().getValue(), entry.getByteCount().getValue()),
        entry.getBucketStats().stream()
            .map(
                each -> new Count(each.getPacketCount().getValue(), each.getByteCount().getValue()))
            .toList());
  }

  /** Empty unless the message holds a whole frame and names its port. */
  public static Optional<InboundPacket> packet(DeviceId device, OFPacketIn message) {
    OFPort port = message.getMatch().get(MatchField.IN_PORT);
    byte[] data = message.getData();
    if (port == null || data.length < message.getTotalLen()) {
      return Optional.empty();
    }
    ConnectPoint from = new ConnectPoint(device, FlowMessages.portNumber(port));
    return Frame.parse(data)
        .map(frame -> new InboundPacket(from, frame, message.getTableId().getValue()));
  }

  /** An error by the names in the specification, such as "FLOW_MOD_FAILED TABLE_FULL". */
  public static String error(OFErrorMsg error) {
    String type = error.getErrType().name();
    if (error instanceof OFFlowModFailedErrorMsg failed) {
      return type + " " + failed.getCode();
    }
    if (error instanceof OFGroupModFailedErrorMsg failed) {
      return type + " " + failed.getCode();
    }
    if (error instanceof OFBadMatchErrorMsg match) {
      return type + " " + match.getCode();
    }
    if (error instanceof OFBadActionErrorMsg action) {
      return type + " " + action.getCode();
    }
    if (error instanceof OFBadInstructionErrorMsg instruction) {
      return type + " " + instruction.getCode();
    }
    return error instanceof OFBadRequestErrorMsg request ? type + " " + request.getCode() : type;
  }
}
