package frond.controller.api.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;
import java.util.zip.CRC32;

/** Whose a rule is. It travels as the rule's cookie, so it outlives the controller. */
public record ApplicationId(long cookie) {
  /** The upper half of every cookie that {@link #named} makes. */
  public static final long MARK = 0x66L << 32;

  public static final long MARK_MASK = -1L << 32;

  /** So many groups an application can have on a switch. */
  public static final int GROUPS = 1 << 24;

  private static final int GROUP_RANGES = 64;

  /** The same id for the same name, in every run. */
  public static ApplicationId named(String name) {
    CRC32 checksum = new CRC32();
    checksum.update(name.getBytes(UTF_8));
    return new ApplicationId(MARK | checksum.getValue());
  }

  /**
   * The id of its group of this number. The top byte is its own, and far above what people type.
   */
  public long groupId(int number) {
    return (GROUP_RANGES + (long) Math.floorMod(cookie, GROUP_RANGES)) * GROUPS
        + Objects.checkIndex(number, GROUPS);
  }

  /** Whether a group's id is kept for one application or another. */
  public static boolean isReservedGroup(long id) {
    return id / GROUPS >= GROUP_RANGES && id / GROUPS < 2 * GROUP_RANGES;
  }

  /** Whether {@link #named} could have made it. */
  public boolean isMarked() {
    return (cookie & MARK_MASK) == MARK;
  }

  public boolean ownsGroup(long id) {
    return id / GROUPS == groupId(0) / GROUPS;
  }
}
