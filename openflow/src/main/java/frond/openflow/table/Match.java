package frond.openflow.table;

import static frond.openflow.table.Field.ETH_TYPE;
import static frond.openflow.table.Field.IP_PROTO;
import static frond.openflow.table.Field.VLAN_PRESENT;
import static frond.openflow.table.Field.VLAN_VID;

import frond.openflow.wire.Fault;
import frond.openflow.wire.Messages;
import frond.openflow.wire.Refusal;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The frames that a rule is for. Matches that accept the same frames are equal.
 *
 * <pre>
 * 0          2        4
 * | type = 1 | length | OXM header, value, mask | ... | padding
 * </pre>
 */
public final class Match {
  /** The only type of match in OpenFlow 1.3. */
  public static final int OXM = 1;

  private static final int HEADER = 4;

  final List<Criterion> criteria; // in the order of their fields
  private final byte[] written;

  private Match(List<Criterion> criteria, byte[] written) {
    this.criteria = criteria;
    this.written = written;
  }

  /** Reads a match and its padding, or refuses it. */
  public static Match read(ByteBuf in) {
    int start = in.readerIndex();
    Fault.MATCH_BAD_TYPE.unless(in.readUnsignedShort() == OXM);
    int length = in.readUnsignedShort();
    int size = Messages.padded(length);
    Fault.MATCH_BAD_LEN.unless(length >= HEADER && start + size <= in.writerIndex());
    Map<Field, Criterion> found = new EnumMap<>(Field.class);
    for (ByteBuf fields = in.readSlice(length - HEADER); fields.isReadable(); ) {
      readField(fields, found);
    }
    in.readerIndex(start + size);
    found.values().removeIf(criterion -> criterion.mask() == 0);
    Match match = new Match(List.copyOf(found.values()), ByteBufUtil.getBytes(in, start, size));
    Fault.MATCH_BAD_PREREQ.unless(found.keySet().stream().allMatch(match::hasPrerequisiteOf));
    return match;
  }

  private static void readField(ByteBuf in, Map<Field, Criterion> found) {
    Fault.MATCH_BAD_LEN.unless(in.isReadable(Integer.BYTES));
    int oxm = in.readInt();
    Field field = Field.of(oxm).orElseThrow(() -> new Refusal(Fault.MATCH_BAD_FIELD));
    boolean masked = oxm == field.oxm(true);
    Fault.MATCH_BAD_LEN.unless((masked || oxm == field.oxm(false)) && in.isReadable(oxm & 0xff));
    Fault.MATCH_DUP_FIELD.unless(!found.containsKey(field));
    ByteBuf values = in.readSlice(field.bytes());
    ByteBuf masks = in.readSlice(masked ? field.bytes() : 0);
    found.put(field, criterion(field, values, masks));
    if (values.isReadable()) {
      Field low = field == Field.IPV6_SRC ? Field.IPV6_SRC_LOW : Field.IPV6_DST_LOW;
      found.put(low, criterion(low, values, masks));
    }
  }

  private static Criterion criterion(Field field, ByteBuf values, ByteBuf masks) {
    long value = readValue(field, values);
    long mask = field.allBits() & (masks.isReadable() ? readValue(field, masks) : -1);
    Fault.MATCH_BAD_VALUE.unless((value & ~field.allBits()) == 0);
    Fault.MATCH_BAD_MASK.unless(mask == field.allBits() || field.isMaskable());
    Fault.MATCH_BAD_WILDCARDS.unless((value & ~mask) == 0);
    return new Criterion(field, value, mask);
  }

  /** A field's value, or the next half of an IPv6 address. */
  static long readValue(Field field, ByteBuf in) {
    long value = 0;
    for (int left = Math.min(Long.BYTES, field.bytes()); left > 0; left--) {
      value = (value << Byte.SIZE) | in.readUnsignedByte();
    }
    return value;
  }

  private boolean hasPrerequisiteOf(Field field) {
    Header header = field.header;
    return switch (header) {
      case CONTEXT, ETHERNET, TYPE -> true;
      case VLAN ->
          field == VLAN_VID || narrows(new Criterion(VLAN_VID, VLAN_PRESENT, VLAN_PRESENT));
      case IP -> demands(ETH_TYPE, Header.IPV4) || demands(ETH_TYPE, Header.IPV6);
      case IPV4, IPV6, ARP -> demands(ETH_TYPE, header);
      case TCP, UDP, SCTP, ICMPV4, ICMPV6 -> demands(IP_PROTO, header);
    };
  }

  private boolean demands(Field field, Header header) {
    return narrows(new Criterion(field, header.number, field.allBits()));
  }

  /** Whether every frame that this accepts, the other accepts too. */
  public boolean narrows(Match other) {
    return other.criteria.stream().allMatch(this::narrows);
  }

  private boolean narrows(Criterion other) {
    return on(other.field()).filter(own -> own.narrows(other)).isPresent();
  }

  /** Whether some frame could meet both. */
  boolean overlaps(Match other) {
    return criteria.stream()
        .noneMatch(own -> other.on(own.field()).filter(own::contradicts).isPresent());
  }

  private Optional<Criterion> on(Field field) {
    return criteria.stream().filter(criterion -> criterion.field() == field).findFirst();
  }

  /** Writes it as the controller did. */
  public ByteBuf writeTo(ByteBuf out) {
    return out.writeBytes(written);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Match match && criteria.equals(match.criteria);
  }

  @Override
  public int hashCode() {
    long hash = 0;
    for (Criterion criterion : criteria) {
      hash = Shelf.mix(Shelf.mix(hash, criterion.value()), criterion.mask());
    }
    return Long.hashCode(hash);
  }
}
