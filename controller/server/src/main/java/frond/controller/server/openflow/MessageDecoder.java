package frond.controller.server.openflow;

import static frond.openflow.wire.Messages.HEADER;

import frond.controller.api.flow.ApplicationId;
import frond.controller.core.Datapath.OwnedRule;
import frond.controller.core.wire.FlowMessages;
import frond.openflow.wire.MessageType;
import frond.openflow.wire.Messages;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.DecoderException;
import java.util.List;
import java.util.Optional;

/**
 * Turns bytes into a {@link Hello} and then {@link MessageReader}'s readings. A bad header is
 * refused at once, without waiting for the body that it promises.
 */
final class MessageDecoder extends ByteToMessageDecoder {
  /** The peer's first message, read by hand since it may be of any version. */
  record Hello(int version, boolean speaks13) {}

  /** A peer did something that ends its connection. The message completes "the peer ...". */
  static final class ProtocolViolation extends DecoderException {
    private static final long serialVersionUID = 1L;

    ProtocolViolation(String message) {
      super(message);
    }
  }

  private boolean greeted;
  private boolean broken;

  /** OpenFlowJ is slow to load, and the first switches' hosts should not wait for that. */
  static void loadLibrary() {
    ByteBuf bytes = Unpooled.buffer();
    FlowMessages.add(new OwnedRule(new ApplicationId(0), LinkDiscovery.PROBES_TO_CONTROLLER))
        .writeTo(bytes);
    Optional<?> unused = MessageReader.read(MessageType.FLOW_MOD, bytes);
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (broken) {
      in.skipBytes(in.readableBytes());
    }
    if (in.readableBytes() < HEADER) {
      return;
    }
    ByteBuf header = in.slice(in.readerIndex(), HEADER);
    int version = Messages.version(header);
    MessageType type = Messages.type(header).orElse(null);
    int length = Messages.length(header);
    if (length < HEADER || type == null || (!greeted && type != MessageType.HELLO)) {
      throw violation("sent garbage, starting 0x%016x".formatted(in.getLong(in.readerIndex())));
    }
    if (greeted && version != Messages.VERSION) {
      throw violation("changed to OpenFlow version 0x%02x".formatted(version));
    }
    if (in.readableBytes() < length) {
      return;
    }
    ByteBuf frame = in.readSlice(length);
    if (!greeted) {
      greeted = true;
      out.add(new Hello(version, Messages.offersOurVersion(frame)));
    } else {
      out.add(
          MessageReader.read(type, frame)
              .orElseThrow(
                  () -> violation("sent a malformed message of type " + frame.getByte(1))));
    }
  }

  @Override
  protected void decodeLast(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    // Mininet checks that a controller is there by sending one short line through telnet.
    if (!broken && in.readableBytes() > (greeted ? 0 : 3)) {
      throw violation("closed in the middle of a message");
    }
  }

  private ProtocolViolation violation(String what) {
    broken = true;
    return new ProtocolViolation(what);
  }
}
