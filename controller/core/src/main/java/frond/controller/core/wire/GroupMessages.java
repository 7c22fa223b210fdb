package frond.controller.core.wire;

import frond.openflow.flow.Group;
import frond.openflow.wire.Fault;
import frond.openflow.wire.GroupCodec;
import frond.openflow.wire.MessageType;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.Optional;
import java.util.stream.Stream;
import org.projectfloodlight.openflow.protocol.OFGroupDescStatsEntry;
import org.projectfloodlight.openflow.protocol.OFGroupFeaturesStatsReply;
import org.projectfloodlight.openflow.protocol.OFMessage;

/** Groups as OpenFlowJ's messages, by way of their bytes as in {@link FlowMessages}. */
final class GroupMessages {
  private static final int FEATURES_AT = 16;
  private static final int CAPACITIES_AT = FEATURES_AT + 2 * Integer.BYTES;

  private GroupMessages() {}

  static OFMessage groupMod(int command, Group group) {
    ByteBuf out = FlowMessages.start(MessageType.GROUP_MOD).writeShort(command);
    return FlowMessages.message(
        GroupCodec.write(group.without(bucket -> command == GroupCodec.DELETE), out));
  }

  /** Empty for a group that uses more of OpenFlow than a {@link Group} can say. */
  static Optional<Group> group(OFGroupDescStatsEntry description) {
    ByteBuf bytes = Unpooled.buffer();
    description.writeTo(bytes);
    try {
      return Optional.of(GroupCodec.read(bytes.skipBytes(Short.BYTES)));
    } catch (Fault.Refusal | IllegalArgumentException inexpressible) {
      return Optional.empty();
    }
  }

  /** OpenFlowJ's releases differ in how they give the types, but not in the bytes. */
  static Stream<Group.Type> types(OFGroupFeaturesStatsReply features) {
    ByteBuf bytes = Unpooled.buffer();
    features.writeTo(bytes);
    return Stream.of(Group.Type.values())
        .filter(type -> ((bytes.getInt(FEATURES_AT) >> GroupCodec.numberOf(type)) & 1) != 0)
        .filter(
            type -> bytes.getInt(CAPACITIES_AT + Integer.BYTES * GroupCodec.numberOf(type)) != 0);
  }
}
