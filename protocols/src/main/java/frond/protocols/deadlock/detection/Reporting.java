package frond.protocols.deadlock.detection;

/** When sites tell a central coordinator what has changed. */
public enum Reporting {
  /** At once. */
  CHANGE,
  /** A period after the first change that is not yet reported; a quiet site sends nothing. */
  PERIODIC,
  /** When asked. The coordinator asks all sites once a wait somewhere has lasted for a period. */
  REQUEST
}
