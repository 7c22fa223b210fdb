package frond.openflow.net;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/** An Ethernet address, in the low 48 bits. A host is known by its own. */
public record MacAddress(long value) implements Comparable<MacAddress> {
  public static final MacAddress BROADCAST = new MacAddress(0xffff_ffff_ffffL);

  /** The source of the probes that the controller sends in its own name. */
  public static final MacAddress CONTROLLER = new MacAddress(0x6200_0066_726fL);

  /** The bit that marks multicast and broadcast. */
  public static final long GROUP_BIT = 1L << 40;

  private static final Pattern TEXT = Pattern.compile("\\p{XDigit}{1,2}(:\\p{XDigit}{1,2}){5}");

  public static Optional<MacAddress> parse(String text) {
    return TEXT.matcher(text).matches()
        ? Optional.of(new MacAddress(joinOctets(text.split(":", -1), 16)))
        : Optional.empty();
  }

  static long joinOctets(String[] octets, int radix) {
    return Arrays.stream(octets)
        .mapToLong(octet -> Integer.parseInt(octet, radix))
        .reduce(0, (high, low) -> (high << Byte.SIZE) | low);
  }

  public static MacAddress at(ByteBuffer bytes, int offset) {
    return new MacAddress(
        (Short.toUnsignedLong(bytes.getShort(offset)) << 32)
            | Integer.toUnsignedLong(bytes.getInt(offset + 2)));
  }

  public byte[] bytes() {
    return ByteBuffer.allocate(6).putShort((short) (value >> 32)).putInt((int) value).array();
  }

  /** True of broadcast too. */
  public boolean isMulticast() {
    return (value & GROUP_BIT) != 0;
  }

  @Override
  public int compareTo(MacAddress other) {
    return Long.compare(value, other.value);
  }

  @Override
  public String toString() {
    return HexFormat.ofDelimiter(":").formatHex(bytes());
  }
}
