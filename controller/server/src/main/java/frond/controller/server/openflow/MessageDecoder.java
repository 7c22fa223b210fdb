package frond.controller.server.openflow;

import static frond.controller.core.wire.FlowMessages.FACTORY;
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
import org.projectfloodlight.openflow.exceptions.OFParseError;
import org.projectfloodlight.openflow.protocol.OFMessage;

/**
 * Turns bytes into a {@link Hello} and then {@link Received} messages. A bad header is refused at
 * once, without waiting for the body that it promises.
 */
final class MessageDecoder extends ByteToMessageDecoder {
  /** The peer's first message, read by hand since it may be of any version. */
  record Hello(int version, boolean speaks13) {}

  /** A message and its size on the wire. */
  record Received(OFMessage message, int bytes) {}

  /** A peer did something that ends its connection. The message completes "the peer ...". */
  static final class ProtocolViolation extends DecoderException {
    private static final long serialVersionUID = 1L;

    ProtocolViolation(String message) {
      super(message);
    }
  }

  private static final int MULTIPART_HEADER = 16;
  private static final int FLOW_STATS = 1;
  private static final int GROUP_DESCRIPTIONS = 7;

  private boolean greeted;
  private boolean broken;

  /** OpenFlowJ is slow to load, and the first switches' hosts should not wait for that. */
  static void loadLibrary() {
    ByteBuf bytes = Unpooled.buffer();
    FlowMessages.add(new OwnedRule(new ApplicationId(0), LinkDiscovery.PROBES_TO_CONTROLLER))
        .writeTo(bytes);
    Optional<OFMessage> unused = parse(bytes);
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
    } else if (type != MessageType.EXPERIMENTER && type != MessageType.HELLO) {
      OFMessage message =
          parse(frame)
              .or(() -> salvage(frame))
              .orElseThrow(() -> violation("sent a malformed message of type " + frame.getByte(1)));
      out.add(new Received(message, length));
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

  private static Optional<OFMessage> parse(ByteBuf frame) {
    try {
      return Optional.ofNullable(FACTORY.getReader().readFrom(frame.duplicate()));
    } catch (OFParseError | RuntimeException malformed) {
      return Optional.empty();
    }
  }

  /** One rule or group of someone else's that uses an extension must not hide all the others. */
  private static Optional<OFMessage> salvage(ByteBuf frame) {
    int end = frame.readableBytes();
    if (end < MULTIPART_HEADER
        || !Messages.type(frame).equals(Optional.of(MessageType.MULTIPART_REPLY))
        || (frame.getShort(HEADER) != FLOW_STATS && frame.getShort(HEADER) != GROUP_DESCRIPTIONS)) {
      return Optional.empty();
    }
    ByteBuf kept = replyOf(frame, 0, 0);
    for (int at = MULTIPART_HEADER; at < end; at += frame.getUnsignedShort(at)) {
      int length = at + 2 <= end ? frame.getUnsignedShort(at) : 0;
      if (length < HEADER || at + length > end) {
        return Optional.empty();
      }
      if (parse(replyOf(frame, at, length)).isPresent()) {
        kept.writeBytes(frame, at, length);
      }
    }
    return parse(Messages.finish(kept));
  }

  private static ByteBuf replyOf(ByteBuf frame, int from, int length) {
    return Messages.finish(
        Unpooled.buffer().writeBytes(frame, 0, MULTIPART_HEADER).writeBytes(frame, from, length));
  }
}
