package frond.protocols.runtime;

import java.util.Objects;

/**
 * How the links treat messages. Delays are in ticks; most are near the least, and a few near the
 * most, since stragglers are what breaks an algorithm.
 *
 * @param fifo whether each link keeps its messages in order
 */
public record Conditions(
    int leastDelay, int mostDelay, boolean fifo, Mishap loss, Mishap duplication) {
  /** The longest delay by default, and the one that time-outs may count on. */
  public static final int DELAY_BOUND = 100;

  /** Every message takes one tick, so the run goes in synchronous rounds. */
  public static final Conditions LOCKSTEP = new Conditions(1, 1, true, Mishap.NEVER, Mishap.NEVER);

  /** Something that befalls each message with some chance, up to {@code most} times in a run. */
  public record Mishap(double chance, int most) {
    public static final Mishap NEVER = new Mishap(0, 0);
    public static final int UNLIMITED = Integer.MAX_VALUE;

    public boolean possible() {
      return chance > 0 && most > 0;
    }
  }

  public Conditions {
    Objects.requireNonNull(loss);
    Objects.requireNonNull(duplication);
    if (leastDelay < 0 || mostDelay < leastDelay) {
      throw new IllegalArgumentException("delays from " + leastDelay + " to " + mostDelay);
    }
  }

  /** Random delays, and no message lost or doubled. */
  public static Conditions reliable(boolean fifo) {
    return new Conditions(1, DELAY_BOUND, fifo, Mishap.NEVER, Mishap.NEVER);
  }

  public Conditions withLoss(Mishap newLoss) {
    return new Conditions(leastDelay, mostDelay, fifo, newLoss, duplication);
  }

  public Conditions withDuplication(Mishap newDuplication) {
    return new Conditions(leastDelay, mostDelay, fifo, loss, newDuplication);
  }
}
