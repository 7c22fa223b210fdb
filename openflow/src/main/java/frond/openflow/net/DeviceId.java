package frond.openflow.net;

import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/** A switch's datapath id, written as ONOS writes it: {@code of:} and 16 hex digits. */
public record DeviceId(long value) implements Comparable<DeviceId> {
  private static final Pattern TEXT = Pattern.compile("of:\\p{XDigit}{16}");

  public static Optional<DeviceId> parse(String text) {
    return TEXT.matcher(text).matches()
        ? Optional.of(new DeviceId(HexFormat.fromHexDigitsToLong(text.substring(3))))
        : Optional.empty();
  }

  @Override
  public int compareTo(DeviceId other) {
    return Long.compareUnsigned(value, other.value);
  }

  @Override
  public String toString() {
    return "of:" + HexFormat.of().toHexDigits(value);
  }
}
