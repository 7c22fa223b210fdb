package frond.protocols.runtime;

import java.util.List;

/** What an observer sees between two steps, and no process can. */
public interface GlobalState<M> {
  /** A message on its way. */
  record InFlight<M>(int from, int to, M message) {}

  /** The node that took the last step. A check that looks only at it keeps large runs fast. */
  int lastNode();

  /** What happened in the last step. */
  Kind lastKind();

  /** The time in ticks. */
  long now();

  /** False from a crash to the restart. */
  boolean isUp(int node);

  /** Whether a port works: its link is whole and the nodes at both ends are up. */
  boolean isOpen(int node, int port);

  /** The messages sent so far. */
  long messages();

  /** The longest chain of messages, each sent after the one before it was received. */
  int rounds();

  /** The messages on their way, in no particular order. Takes time in proportion to their peak. */
  List<InFlight<M>> inFlight();
}
