package frond.protocols.deadlock.manager;

import frond.protocols.deadlock.workload.Job;
import java.util.List;

/** A way to deal with deadlock. An instance serves one run. */
public interface Policy {
  /** What a policy promises, and so what the observer holds it to. */
  enum Promise {
    /** No deadlock ever forms. */
    PREVENTS,
    /** Every cycle of waits is found, and nothing else. */
    FINDS_CYCLES,
    /** Every knot of waits is found, and nothing else: the OR model. */
    FINDS_KNOTS
  }

  Promise promise();

  Agent agentAt(Site site);

  /** The stations that the policy needs beside the sites, numbered on from the last site. */
  default List<Station> controllers(Witness witness) {
    return List.of();
  }

  /** The job as it must be written to run under this policy. */
  default Job prepare(Job job) {
    return job;
  }

  /** Whether this wait ends by the holder's rollback, so that it can be no part of a deadlock. */
  default boolean preempts(Wait wait) {
    return false;
  }

  /** What the policy's agents and controllers know at this moment, for a reader. */
  default List<Table> tables() {
    return List.of();
  }
}
