package frond.protocols.runtime;

import com.fasterxml.jackson.annotation.JsonValue;
import frond.topologies.support.Spelling;

/** What happens in one step of a run. */
public enum Kind {
  START,
  RECEIVE,
  TIMEOUT,
  /** A process learns that a link has failed, or that a neighbour has crashed. */
  PORT_DOWN,
  PORT_UP,
  /** The network loses a message. */
  LOSE,
  /** A message is received, and a copy of it sets out again. */
  DUPLICATE,
  /** A message or a piece of news meets a crashed node or a failed link. */
  DROP,
  CRASH,
  RESTART,
  /** All links between two nodes fail. */
  CUT,
  MEND,
  /** All links between a group of nodes and the rest fail. */
  PARTITION,
  HEAL;

  /** Whether this befalls nodes or links from outside, as an {@link Incident}. */
  public boolean isIncident() {
    return compareTo(CRASH) >= 0;
  }

  /** The name in logs and JSON, such as "port-down". */
  @JsonValue
  public String text() {
    return Spelling.of(this);
  }
}
