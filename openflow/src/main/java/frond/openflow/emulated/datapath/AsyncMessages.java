package frond.openflow.emulated.datapath;

import frond.openflow.emulated.datapath.Session.ControlChannel;
import frond.openflow.flow.Field;
import frond.openflow.flow.Selector;
import frond.openflow.table.Egress;
import frond.openflow.table.TableEntry;
import frond.openflow.wire.Fault;
import frond.openflow.wire.MatchCodec;
import frond.openflow.wire.MessageType;
import frond.openflow.wire.Messages;
import io.netty.buffer.ByteBuf;
import java.util.Arrays;

/** What a switch tells its controller unasked, as far as that one's role and wishes allow. */
final class AsyncMessages {
  private static final int NO_CHANGE = 0;
  private static final int EQUAL = 1;
  private static final int SLAVE = 3;

  // Where each kind's two masks start: that for a master or an equal, and that for a slave.
  private static final int PACKET_IN = 0;
  private static final int PORT_STATUS = 2;
  private static final int FLOW_REMOVED = 4;

  private static final int PORT_MODIFIED = 2;

  private final ControlChannel channel;
  private final int[] reasonMasks = {0b11, 0, 0b111, 0b111, 0b1111, 0}; // the specified defaults
  private int role = EQUAL;
  private boolean hasGeneration;
  private long generation = -1;
  private boolean open;

  AsyncMessages(ControlChannel channel) {
    this.channel = channel;
  }

  /** Nothing is told until the controller has asked who the switch is. */
  void open() {
    open = true;
  }

  boolean isOpen() {
    return open;
  }

  boolean isSlave() {
    return role == SLAVE;
  }

  ByteBuf changeRole(ByteBuf request) {
    long wanted = request.readUnsignedInt();
    long claimed = request.skipBytes(Integer.BYTES).readLong();
    Fault.ROLE_BAD_ROLE.unless(wanted <= SLAVE);
    if (wanted > EQUAL) {
      Fault.ROLE_STALE.unless(!hasGeneration || claimed - generation >= 0);
      hasGeneration = true;
      generation = claimed;
    }
    role = wanted == NO_CHANGE ? role : (int) wanted;
    return Messages.reply(MessageType.ROLE_REPLY, request)
        .writeInt(role)
        .writeZero(Integer.BYTES)
        .writeLong(generation);
  }

  void setMasks(ByteBuf request) {
    ByteBuf masks = request.readSlice(reasonMasks.length * Integer.BYTES);
    Arrays.setAll(reasonMasks, at -> masks.readInt());
  }

  ByteBuf masks(ByteBuf request) {
    ByteBuf reply = Messages.reply(MessageType.GET_ASYNC_REPLY, request);
    Arrays.stream(reasonMasks).forEach(reply::writeInt);
    return reply;
  }

  boolean wants(Egress egress) {
    return wants(PACKET_IN, egress.cause().reason());
  }

  private boolean wants(int kind, int reason) {
    return open && (reasonMasks[isSlave() ? kind + 1 : kind] & (1 << reason)) != 0;
  }

  /** The whole frame goes, since the switch keeps none. A controller that lags loses it. */
  void packetIn(Egress egress) {
    if (!channel.hasRoom()) {
      return;
    }
    Egress.Cause cause = egress.cause();
    Selector context = Selector.ALL.with(Field.IN_PORT, cause.inPort().value());
    if (cause.metadata() != 0) {
      context = context.with(Field.METADATA, cause.metadata());
    }
    byte[] frame = egress.frame().bytes();
    ByteBuf message =
        Messages.start(MessageType.PACKET_IN)
            .writeInt(Messages.NO_BUFFER)
            .writeShort(Math.min(frame.length, Messages.MOST_BYTES))
            .writeByte(cause.reason())
            .writeByte(cause.table())
            .writeLong(cause.cookie());
    MatchCodec.write(context, message).writeZero(2);
    int room = Messages.MOST_BYTES - message.writerIndex();
    send(message.writeBytes(frame, 0, Math.min(frame.length, room)));
  }

  void portStatus(Port port) {
    if (wants(PORT_STATUS, PORT_MODIFIED)) {
      ByteBuf message = Messages.start(MessageType.PORT_STATUS).writeByte(PORT_MODIFIED);
      send(port.writeDescription(Messages.pad(message)));
    }
  }

  void flowRemoved(TableEntry entry, int reason) {
    if (wants(FLOW_REMOVED, reason)) {
      ByteBuf message =
          Messages.start(MessageType.FLOW_REMOVED)
              .writeLong(entry.options().cookie())
              .writeShort(entry.rule().priority())
              .writeByte(reason)
              .writeByte(entry.rule().table())
              .writeLong(Messages.age(entry.addedAt()))
              .writeShort(entry.options().idleTimeout())
              .writeShort(entry.options().hardTimeout())
              .writeLong(entry.packets())
              .writeLong(entry.bytes());
      send(MatchCodec.write(entry.rule().selector(), message));
    }
  }

  private void send(ByteBuf message) {
    channel.send(Messages.finish(message));
  }
}
