package frond.openflow.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.Arrays;
import java.util.Optional;

/**
 * What all messages share. A message is a buffer that holds it from index 0.
 *
 * <pre>
 * 0         1      2        4     8
 * | version | type | length | xid | body
 * </pre>
 */
public final class Messages {
  public static final int VERSION = 4;
  public static final int HEADER = 8;
  public static final int MOST_BYTES = 0xffff;

  /** The id of a packet that is not kept in the switch. None ever is. */
  public static final int NO_BUFFER = -1;

  private static final int VERSION_BITMAP = 1;
  private static final int BITMAP_BYTES = 8;
  private static final int QUOTED_BYTES = 64;
  private static final int NANOSECONDS = 1_000_000_000;

  private Messages() {}

  public static int version(ByteBuf message) {
    return message.getUnsignedByte(0);
  }

  public static Optional<MessageType> type(ByteBuf message) {
    return MessageType.of(message.getUnsignedByte(1));
  }

  public static int length(ByteBuf message) {
    return message.getUnsignedShort(2);
  }

  /** The header of a message that answers nothing. The body goes after it. */
  public static ByteBuf start(MessageType type) {
    return Unpooled.buffer().writeByte(VERSION).writeByte(type.number()).writeZero(6);
  }

  public static ByteBuf hello() {
    ByteBuf hello = start(MessageType.HELLO);
    return finish(writeItem(VERSION_BITMAP, hello, () -> hello.writeInt(1 << VERSION)));
  }

  /** By a hello's bitmap of versions. Without one, a peer speaks all up to that of its header. */
  public static boolean offersOurVersion(ByteBuf hello) {
    int at = HEADER;
    while (at + BITMAP_BYTES <= hello.writerIndex()) {
      if (hello.getShort(at) == VERSION_BITMAP) {
        return (hello.getInt(at + Integer.BYTES) & (1 << VERSION)) != 0;
      }
      at += padded(Math.max(1, hello.getUnsignedShort(at + 2)));
    }
    return version(hello) >= VERSION;
  }

  public static ByteBuf reply(MessageType type, ByteBuf request) {
    return start(type).setInt(4, request.getInt(4));
  }

  public static ByteBuf error(Fault fault, ByteBuf request) {
    return reply(MessageType.ERROR, request)
        .writeShort(fault.type())
        .writeShort(fault.code())
        .writeBytes(request, 0, Math.min(QUOTED_BYTES, request.writerIndex()));
  }

  /** Fills in the length of a whole message, or of any part that has it at the same place. */
  public static ByteBuf finish(ByteBuf message) {
    return message.setShort(2, message.writerIndex());
  }

  /** A length, rounded up to the 8 bytes to which structures are aligned. */
  public static int padded(int length) {
    return (length + 7) & ~7;
  }

  public static ByteBuf pad(ByteBuf out) {
    return out.writeZero(padded(out.writerIndex()) - out.writerIndex());
  }

  /** Writes a type, a length and a body. The padding that follows is not part of the length. */
  public static ByteBuf writeItem(int type, ByteBuf out, Runnable body) {
    int start = out.writerIndex();
    out.writeShort(type).writeShort(0);
    body.run();
    return pad(out.setShort(start + 2, out.writerIndex() - start));
  }

  /** Text in a field of fixed size, cut so that it ends with a zero. */
  public static byte[] text(String text, int size) {
    byte[] field = Arrays.copyOf(text.getBytes(US_ASCII), size);
    field[size - 1] = 0;
    return field;
  }

  /** The time since a {@link System#nanoTime}, as two 32-bit numbers: seconds and nanoseconds. */
  public static long age(long since) {
    long nanoseconds = System.nanoTime() - since;
    return ((nanoseconds / NANOSECONDS) << Integer.SIZE) | (nanoseconds % NANOSECONDS);
  }
}
