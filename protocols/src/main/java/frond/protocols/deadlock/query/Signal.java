package frond.protocols.deadlock.query;

/**
 * A message of {@link KnotSearch}. It belongs to one search, which is named by the process that
 * began it and by how many that process has begun.
 */
public sealed interface Signal {
  int initiator();

  int round();

  /** Asks a process that the sender waits for: are you blocked for good? */
  record Query(int initiator, int round) implements Signal {}

  /** Answers a query: I am, unless a process that this search has already reached wakes up. */
  record Reply(int initiator, int round) implements Signal {}
}
