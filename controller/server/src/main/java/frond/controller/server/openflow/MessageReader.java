package frond.controller.server.openflow;

import static frond.controller.core.wire.FlowMessages.FACTORY;
import static frond.openflow.wire.Messages.HEADER;

import frond.controller.core.wire.Reports;
import frond.openflow.flow.Field;
import frond.openflow.wire.MessageType;
import frond.openflow.wire.Messages;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.Optional;
import java.util.Set;
import org.projectfloodlight.openflow.exceptions.OFParseError;
import org.projectfloodlight.openflow.protocol.OFErrorMsg;
import org.projectfloodlight.openflow.protocol.OFMessage;

/**
 * Reads a switch's messages in spite of their extensions. OpenFlowJ refuses a whole message for one
 * field, action, property or code that it does not know, though OpenFlow lets a switch add its own.
 * So such a message is cut down to what the controller needs of it, as long as its lengths add up.
 */
final class MessageReader {
  /** What a well-formed message comes to. */
  sealed interface Reading {}

  /** A message, and its size on the wire. */
  record Received(OFMessage message, int bytes) implements Reading {}

  /** An error, by its names if it has any, or else by its numbers. */
  record Refused(int xid, String error) implements Reading {}

  /** A message that the controller has no use for, but as a sign of life. */
  record Ignored() implements Reading {}

  private static final int ERROR_BYTES = 12;
  private static final int REPLY_HEADER = 16;
  private static final int PACKET_IN_MATCH = 24;
  private static final int FLOW_REMOVED_MATCH = 48;
  private static final int EXPERIMENTER = 0xffff;
  private static final int OXM = 1;
  private static final int ITEM_HEADER = 4;

  // The kinds of multipart reply that the controller asks for.
  private static final Set<Integer> RULES_OR_GROUPS = Set.of(1, 7);
  private static final Set<Integer> NOT_EXTENSIBLE = Set.of(0, 4, 6, 8, 13);

  /** All that is needed of a packet's match, as its headers are in the packet itself. */
  private static final Set<Integer> CONTEXT =
      Set.of(Field.IN_PORT.oxm(false), Field.METADATA.oxm(false));

  private MessageReader() {}

  /** Empty if the message is malformed. */
  static Optional<Reading> read(MessageType type, ByteBuf frame) {
    return switch (type) {
      case HELLO, EXPERIMENTER -> Optional.of(new Ignored());
      case ERROR -> error(frame);
      default -> received(frame, frame).or(() -> cutDown(type, frame));
    };
  }

  private static Optional<Reading> cutDown(MessageType type, ByteBuf frame) {
    boolean hasHeader = frame.readableBytes() >= REPLY_HEADER;
    return switch (type) {
      case PACKET_IN -> withPlainMatch(frame, PACKET_IN_MATCH);
      case FLOW_REMOVED -> withPlainMatch(frame, FLOW_REMOVED_MATCH);
      case MULTIPART_REPLY -> hasHeader ? multipart(frame) : Optional.empty();
      case QUEUE_GET_CONFIG_REPLY -> hasHeader ? Optional.of(new Ignored()) : Optional.empty();
      default -> Optional.empty();
    };
  }

  private static Optional<Reading> error(ByteBuf frame) {
    if (frame.readableBytes() < ERROR_BYTES) {
      return Optional.empty();
    }
    int type = frame.getUnsignedShort(HEADER);
    int code = frame.getUnsignedShort(HEADER + 2);
    String numbers =
        type == EXPERIMENTER && frame.readableBytes() >= ERROR_BYTES + Integer.BYTES
            ? "error %d of the experimenter 0x%08x".formatted(code, frame.getInt(ERROR_BYTES))
            : "an error of type %d and code %d".formatted(type, code);
    Optional<String> names =
        parse(frame).filter(known -> type != EXPERIMENTER).map(e -> Reports.error((OFErrorMsg) e));
    return Optional.of(new Refused(frame.getInt(4), names.orElse(numbers)));
  }

  private static Optional<Reading> withPlainMatch(ByteBuf frame, int start) {
    int size = frame.readableBytes();
    if (size < start + ITEM_HEADER || frame.getShort(start) != OXM) {
      return Optional.empty();
    }
    int end = start + frame.getUnsignedShort(start + 2);
    int rest = Messages.padded(end);
    if (rest > size) {
      return Optional.empty();
    }
    ByteBuf fields = Unpooled.buffer();
    int at = start + ITEM_HEADER;
    while (at + ITEM_HEADER <= end) {
      int length = ITEM_HEADER + frame.getUnsignedByte(at + 3);
      if (at + length <= end && CONTEXT.contains(frame.getInt(at))) {
        fields.writeBytes(frame, at, length);
      }
      at += length;
    }
    if (at != end) {
      return Optional.empty();
    }
    ByteBuf plain = Unpooled.buffer().writeBytes(frame, 0, start);
    Messages.writeItem(OXM, plain, () -> plain.writeBytes(fields));
    return received(Messages.finish(plain.writeBytes(frame, rest, size - rest)), frame);
  }

  /** One rule or group of someone else's that uses an extension must not hide all the others. */
  private static Optional<Reading> multipart(ByteBuf frame) {
    int kind = frame.getUnsignedShort(HEADER);
    if (!RULES_OR_GROUPS.contains(kind)) {
      return NOT_EXTENSIBLE.contains(kind) ? Optional.empty() : Optional.of(new Ignored());
    }
    int end = frame.readableBytes();
    ByteBuf kept = replyOf(frame, 0, 0);
    for (int at = REPLY_HEADER; at < end; at += frame.getUnsignedShort(at)) {
      int length = at + 2 <= end ? frame.getUnsignedShort(at) : 0;
      if (length < HEADER || at + length > end) {
        return Optional.empty();
      }
      if (parse(replyOf(frame, at, length)).isPresent()) {
        kept.writeBytes(frame, at, length);
      }
    }
    return received(Messages.finish(kept), frame);
  }

  private static ByteBuf replyOf(ByteBuf frame, int from, int length) {
    return Messages.finish(
        Unpooled.buffer().writeBytes(frame, 0, REPLY_HEADER).writeBytes(frame, from, length));
  }

  private static Optional<Reading> received(ByteBuf plain, ByteBuf original) {
    return parse(plain).map(message -> new Received(message, original.readableBytes()));
  }

  private static Optional<OFMessage> parse(ByteBuf frame) {
    try {
      return Optional.ofNullable(FACTORY.getReader().readFrom(frame.duplicate()));
    } catch (OFParseError | RuntimeException unknownOrMalformed) {
      return Optional.empty();
    }
  }
}
