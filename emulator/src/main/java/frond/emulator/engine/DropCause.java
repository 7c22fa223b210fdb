package frond.emulator.engine;

/** Why a packet was lost. */
public enum DropCause {
  /** A lossy switch had no buffer for it. */
  BUFFER_FULL,
  /** It came after a PFC pause, and the headroom was used up. */
  HEADROOM,
  /** A table had no entry for it, or one whose port cannot send. */
  NO_ROUTE,
  /** It reached a host that it was not for. */
  WRONG_HOST,
  /** The tables sent it round in a circle. */
  LOOP,
  /** It was on a link that failed, or was sent to one. */
  LINK_DOWN,
  /** It was in a switch that failed, or was sent to one. */
  SWITCH_DOWN,
  /** Probes found it in a knot. */
  VICTIM,
  /** A watchdog emptied its queue. */
  WATCHDOG;

  /** Whether there was just too much traffic. */
  public boolean isCongestion() {
    return this == BUFFER_FULL || this == HEADROOM;
  }
}
