package frond.emulator.hardware;

/** Which waiting packet a link sends next. Classes always take turns. */
public enum Arbitration {
  /** Each pair of incoming port and class takes its turn; a node's new packets are one port. */
  ROUND_ROBIN,
  /** Within a class, packets leave in the order in which they came. */
  FIFO
}
