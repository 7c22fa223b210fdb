package frond.openflow.emulated.datapath;

import static java.nio.charset.StandardCharsets.US_ASCII;

import frond.openflow.emulated.datapath.Session.ControlChannel;
import frond.openflow.wire.Fault;
import frond.openflow.wire.MessageType;
import frond.openflow.wire.Messages;
import io.netty.buffer.ByteBuf;
import java.util.Optional;

/** Agrees on OpenFlow 1.3 with the other end, and holds it to that. */
final class Handshake {

  private final ControlChannel channel;
  private boolean agreed;

  Handshake(ControlChannel channel) {
    this.channel = channel;
    channel.send(Messages.hello());
  }

  boolean admits(ByteBuf header) {
    boolean expected =
        agreed
            ? Messages.version(header) == Messages.VERSION
            : is(MessageType.HELLO, header) || is(MessageType.ERROR, header);
    if (expected && Messages.length(header) >= Messages.HEADER) {
      return true;
    }
    if (agreed) {
      Fault fault = expected ? Fault.REQUEST_BAD_LEN : Fault.REQUEST_BAD_VERSION;
      channel.send(Messages.finish(Messages.error(fault, header)));
    }
    channel.fail("sent what is not OpenFlow 1.3, starting 0x%016x".formatted(header.getLong(0)));
    return false;
  }

  /** Handles the message if it is part of the handshake. */
  boolean takes(ByteBuf message) {
    if (is(MessageType.ERROR, message) && (!agreed || isFailedHello(message))) {
      channel.fail("does not accept OpenFlow 1.3");
      return true;
    }
    if (agreed) {
      return false;
    }
    agreed = Messages.offersOurVersion(message);
    if (!agreed) {
      Fault fault = Fault.HELLO_INCOMPATIBLE;
      ByteBuf error = Messages.reply(MessageType.ERROR, message);
      error.writeShort(fault.type()).writeShort(fault.code());
      channel.send(Messages.finish(error.writeBytes("only OpenFlow 1.3".getBytes(US_ASCII))));
      channel.fail(
          "offers OpenFlow version 0x%02x but not 1.3 (0x04)".formatted(Messages.version(message)));
    }
    return true;
  }

  private static boolean is(MessageType type, ByteBuf message) {
    return Messages.type(message).equals(Optional.of(type));
  }

  private static boolean isFailedHello(ByteBuf error) {
    return error.isReadable(Short.BYTES)
        && error.getShort(Messages.HEADER) == Fault.HELLO_INCOMPATIBLE.type();
  }
}
