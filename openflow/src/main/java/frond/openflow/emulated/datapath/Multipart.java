package frond.openflow.emulated.datapath;

import frond.openflow.emulated.datapath.Session.ControlChannel;
import frond.openflow.wire.MessageType;
import frond.openflow.wire.Messages;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.function.Consumer;

/** A reply made of entries, which goes out in as many messages as it needs. */
final class Multipart {

  private static final int FLAGS_AT = 10;
  private static final int MORE = 1;

  private final ControlChannel channel;
  private final ByteBuf header;
  private final ByteBuf entry = Unpooled.buffer();
  private ByteBuf part;

  Multipart(ControlChannel channel, ByteBuf request, int kind) {
    this.channel = channel;
    header = Messages.pad(Messages.reply(MessageType.MULTIPART_REPLY, request).writeShort(kind));
    part = header.copy();
  }

  /** The writer gets an empty buffer. */
  void add(Consumer<ByteBuf> writer) {
    writer.accept(entry.clear());
    if (part.writerIndex() + entry.writerIndex() > Messages.MOST_BYTES) {
      channel.send(Messages.finish(part.setShort(FLAGS_AT, MORE)));
      part = header.copy();
    }
    part.writeBytes(entry);
  }

  void end() {
    channel.send(Messages.finish(part));
  }
}
