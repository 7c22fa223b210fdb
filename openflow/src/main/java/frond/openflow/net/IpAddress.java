package frond.openflow.net;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An IPv6 address in two halves, or an IPv4 address in the low one. */
public record IpAddress(boolean isV6, long high, long low) {
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1?\\d?\\d)";
  private static final Pattern DOTTED = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");

  public static Optional<IpAddress> parseV4(String text) {
    return DOTTED.matcher(text).matches()
        ? Optional.of(v4((int) MacAddress.joinOctets(text.split("\\.", -1), 10)))
        : Optional.empty();
  }

  /** The mask of an IPv4 prefix of so many bits. */
  public static long prefixMask(int length) {
    return (0xffff_ffffL << (32 - length)) & 0xffff_ffffL;
  }

  public static IpAddress v4(int bits) {
    return new IpAddress(false, 0, Integer.toUnsignedLong(bits));
  }

  public static IpAddress v6(long high, long low) {
    return new IpAddress(true, high, low);
  }

  public static IpAddress v6At(ByteBuffer bytes, int offset) {
    return v6(bytes.getLong(offset), bytes.getLong(offset + 8));
  }

  /** All zeros: what a host sends from while it has no address. */
  public boolean isUnspecified() {
    return high == 0 && low == 0;
  }

  public byte[] bytes() {
    return isV6
        ? ByteBuffer.allocate(16).putLong(high).putLong(low).array()
        : ByteBuffer.allocate(4).putInt((int) low).array();
  }

  @Override
  public String toString() {
    ByteBuffer bytes = ByteBuffer.wrap(bytes());
    if (!isV6) {
      return IntStream.range(0, 4)
          .mapToObj(at -> Integer.toString(Byte.toUnsignedInt(bytes.get(at))))
          .collect(Collectors.joining("."));
    }
    return IntStream.range(0, 8)
        .mapToObj(at -> Integer.toHexString(bytes.getChar(2 * at)))
        .collect(Collectors.joining(":"))
        .replaceFirst("(^|:)0(:0)+(:|$)", "::");
  }
}
