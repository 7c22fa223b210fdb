package frond.openflow.testing;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;
import org.projectfloodlight.openflow.exceptions.OFParseError;
import org.projectfloodlight.openflow.protocol.OFFactories;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFFlowAdd;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFPacketOut;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.protocol.action.OFAction;
import org.projectfloodlight.openflow.protocol.instruction.OFInstruction;
import org.projectfloodlight.openflow.protocol.match.Match;
import org.projectfloodlight.openflow.types.OFBufferId;
import org.projectfloodlight.openflow.types.OFPort;

/** Messages by OpenFlowJ, which shares no code with the switches. */
public final class OpenFlow {
  public static final OFFactory OF = OFFactories.getFactory(OFVersion.OF_13);
  public static final Match ANY = OF.matchWildcardAll();

  private OpenFlow() {}

  public static ByteBuf encode(OFMessage message) {
    ByteBuf bytes = Unpooled.buffer();
    message.writeTo(bytes);
    return bytes;
  }

  public static OFMessage decode(ByteBuf bytes) {
    try {
      return OF.getReader().readFrom(bytes);
    } catch (OFParseError e) {
      throw new AssertionError(e);
    }
  }

  public static OFAction output(OFPort port) {
    return OF.actions().output(port, 0xffff);
  }

  public static OFAction output(int port) {
    return output(OFPort.of(port));
  }

  public static OFInstruction apply(OFAction... actions) {
    return OF.instructions().applyActions(List.of(actions));
  }

  public static OFFlowAdd.Builder add(int priority, Match match, OFInstruction... instructions) {
    return OF.buildFlowAdd()
        .setPriority(priority)
        .setMatch(match)
        .setInstructions(List.of(instructions));
  }

  public static OFPacketOut packetOut(OFPort in, byte[] frame, OFAction... actions) {
    return OF.buildPacketOut()
        .setBufferId(OFBufferId.NO_BUFFER)
        .setInPort(in)
        .setData(frame)
        .setActions(List.of(actions))
        .build();
  }
}
