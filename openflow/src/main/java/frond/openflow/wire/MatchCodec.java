package frond.openflow.wire;

import frond.openflow.flow.Criterion;
import frond.openflow.flow.Field;
import frond.openflow.flow.Selector;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Selectors as OpenFlow's matches.
 *
 * <pre>
 * 0          2        4
 * | type = 1 | length | OXM header, value, mask | ... | padding
 * </pre>
 */
public final class MatchCodec {
  private static final int OXM = 1;
  private static final int HEADER = 4;

  private MatchCodec() {}

  /** Reads a match and its padding, or refuses it. */
  public static Selector read(ByteBuf in) {
    int start = in.readerIndex();
    Fault.MATCH_BAD_TYPE.unless(in.readUnsignedShort() == OXM);
    int length = in.readUnsignedShort();
    int end = start + Messages.padded(length);
    Fault.MATCH_BAD_LEN.unless(length >= HEADER && end <= in.writerIndex());
    Map<Field, Criterion> found = new EnumMap<>(Field.class);
    for (ByteBuf fields = in.readSlice(length - HEADER); fields.isReadable(); ) {
      readField(fields, found);
    }
    in.readerIndex(end);
    try {
      return new Selector(List.copyOf(found.values()));
    } catch (IllegalArgumentException unmet) {
      throw Fault.MATCH_BAD_PREREQ.refusal();
    }
  }

  private static void readField(ByteBuf in, Map<Field, Criterion> found) {
    Fault.MATCH_BAD_LEN.unless(in.isReadable(Integer.BYTES));
    int oxm = in.readInt();
    Field field = Field.of(oxm).orElseThrow(Fault.MATCH_BAD_FIELD::refusal);
    boolean masked = oxm == field.oxm(true);
    Fault.MATCH_BAD_LEN.unless((masked || oxm == field.oxm(false)) && in.isReadable(oxm & 0xff));
    Fault.MATCH_DUP_FIELD.unless(!found.containsKey(field));
    ByteBuf values = in.readSlice(field.bytes());
    for (Field part : field.parts()) {
      long value = readValue(part, values);
      long mask = part.allBits() & (masked ? readValue(part, in) : -1);
      Fault.MATCH_BAD_VALUE.unless(part.fits(value));
      Fault.MATCH_BAD_MASK.unless(mask == part.allBits() || part.isMaskable());
      Fault.MATCH_BAD_WILDCARDS.unless((value & ~mask) == 0);
      found.put(part, new Criterion(part, value, mask));
    }
  }

  /** A field's value, or the next half of an IPv6 address. */
  static long readValue(Field field, ByteBuf in) {
    long value = 0;
    for (int left = Math.min(Long.BYTES, field.bytes()); left > 0; left--) {
      value = (value << Byte.SIZE) | in.readUnsignedByte();
    }
    return value;
  }

  /** Writes a match and its padding, at a multiple of 8 bytes. */
  public static ByteBuf write(Selector selector, ByteBuf out) {
    return Messages.writeItem(
        OXM, out, () -> selector.criteria().forEach(each -> writeField(each, selector, out)));
  }

  private static void writeField(Criterion criterion, Selector selector, ByteBuf out) {
    List<Criterion> parts = new ArrayList<>(2);
    boolean masked = false;
    for (Field field : criterion.field().parts()) {
      Criterion part =
          field == criterion.field()
              ? criterion
              : selector.get(field).orElse(new Criterion(field, 0, 0));
      if (part.mask() != 0 && field.compareTo(criterion.field()) < 0) {
        return; // it went with the first half
      }
      parts.add(part);
      masked |= !part.isExact();
    }
    out.writeInt(parts.get(0).field().oxm(masked));
    parts.forEach(part -> writeValue(part.field(), part.value(), out));
    if (masked) {
      parts.forEach(part -> writeValue(part.field(), part.mask(), out));
    }
  }

  static void writeValue(Field field, long value, ByteBuf out) {
    for (int left = Math.min(Long.BYTES, field.bytes()); left > 0; left--) {
      out.writeByte((int) (value >>> (Byte.SIZE * (left - 1))));
    }
  }
}
