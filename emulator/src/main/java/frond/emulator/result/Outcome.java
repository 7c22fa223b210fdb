package frond.emulator.result;

/** How the network coped; where several hold, the last. Losses are counted apart from this. */
public enum Outcome {
  /** It carried what was offered. */
  STABLE,
  /** It kept moving for all, but carried less than was offered. */
  SATURATED,
  /** It kept moving, but some sources got almost nothing through. */
  STARVED,
  /** Some packets can never move again. */
  DEADLOCKED
}
