package frond.plan;

import java.util.HexFormat;
import java.util.function.IntUnaryOperator;

/**
 * The lane of each of the sixteen service levels, on one way through a node: a row of InfiniBand's
 * SL2VL table.
 *
 * @param digits a hex digit for each level, level 0 first; lane 15 stands for dropping the packet
 */
public record LaneMap(long digits) {
  public static final int LEVELS = 16;

  /** Lane 15 is for management, so a port drops any data packet that is mapped to it. */
  public static final int DROP = 15;

  /** Each level on the lane of its own number. */
  public static final LaneMap IDENTITY = of(level -> level);

  public static LaneMap of(IntUnaryOperator laneOfLevel) {
    long digits = 0;
    for (int level = 0; level < LEVELS; level++) {
      int lane = laneOfLevel.applyAsInt(level);
      if (lane < 0 || lane > DROP) {
        throw new IllegalArgumentException("there is no lane " + lane);
      }
      digits = (digits << 4) | lane;
    }
    return new LaneMap(digits);
  }

  /** A lane, or {@link #DROP}. */
  public int lane(int level) {
    return (int) (digits >>> (4 * (LEVELS - 1 - level))) & 0xf;
  }

  /** The sixteen digits. */
  @Override
  public String toString() {
    return HexFormat.of().toHexDigits(digits);
  }
}
