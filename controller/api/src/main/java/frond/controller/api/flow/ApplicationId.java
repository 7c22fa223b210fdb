package frond.controller.api.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.zip.CRC32;

/** Whose a rule is. It travels as the rule's cookie, so it outlives the controller. */
public record ApplicationId(long cookie) {
  /** The upper half of every cookie that {@link #named} makes. */
  public static final long MARK = 0x66L << 32;

  public static final long MARK_MASK = -1L << 32;

  /** The same id for the same name, in every run. */
  public static ApplicationId named(String name) {
    CRC32 checksum = new CRC32();
    checksum.update(name.getBytes(UTF_8));
    return new ApplicationId(MARK | checksum.getValue());
  }
}
