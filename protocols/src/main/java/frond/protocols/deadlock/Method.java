package frond.protocols.deadlock;

import frond.protocols.deadlock.detection.Centralized;
import frond.protocols.deadlock.detection.Detection;
import frond.protocols.deadlock.detection.Hierarchical;
import frond.protocols.deadlock.detection.MessageWait;
import frond.protocols.deadlock.detection.PathPushing;
import frond.protocols.deadlock.detection.SearchLimit;
import frond.protocols.deadlock.detection.TransactionProbe;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.prevention.AllAtOnce;
import frond.protocols.deadlock.prevention.Banker;
import frond.protocols.deadlock.prevention.Priority;
import frond.protocols.deadlock.prevention.ResourceOrdering;
import frond.protocols.deadlock.prevention.WaitDie;
import frond.protocols.deadlock.prevention.WoundWait;
import frond.protocols.deadlock.workload.Workload;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;

/** The policies that a user can name. */
public enum Method {
  RESOURCE_ORDERING("lock resources only in rising order"),
  ALL_AT_ONCE("get all locks together, or none"),
  PRIORITY("wait only for a lower priority, or else roll back"),
  WAIT_DIE("an older requester waits, a younger one dies"),
  WOUND_WAIT("an older requester preempts, a younger one waits"),
  BANKER("grant a request only if the state stays safe"),
  CENTRALIZED("a coordinator looks for cycles in all sites' reports"),
  HIERARCHICAL("a tree of controllers finds each cycle as low as it can"),
  PATH_PUSHING("sites send each other the paths that lead through Pex"),
  TRANSACTION_PROBE("updates of Wait_for flow back through the request queues"),
  MESSAGE_WAIT("queries and replies find knots in the OR model");

  private final String summary;

  Method(String summary) {
    this.summary = summary;
  }

  public String summary() {
    String job = this == BANKER ? "avoidance" : "prevention";
    return "deadlock " + (detects() ? "detection" : job) + ": " + summary;
  }

  public boolean detects() {
    return compareTo(CENTRALIZED) >= 0;
  }

  public boolean canRun(Workload workload) {
    return this == MESSAGE_WAIT || !workload.hasChoices();
  }

  /** Refuses a workload that would take this method too much time and memory. */
  void checkSizeOf(Workload workload) {
    if (this == MESSAGE_WAIT) {
      SearchLimit.checkFullSearches(workload, toString());
    } else if (this == PATH_PUSHING || this == TRANSACTION_PROBE) {
      SearchLimit.checkRankedSearches(workload, toString());
    }
  }

  /** A fresh policy, for one run. */
  public Policy policyFor(Workload workload, Detection options) {
    if (!canRun(workload)) {
      throw BadInputException.in(
          workload.name(), "only message-wait can run the action 'any'; " + this + " cannot");
    }
    int sites = workload.sites().size();
    return switch (this) {
      case RESOURCE_ORDERING -> new ResourceOrdering();
      case ALL_AT_ONCE -> new AllAtOnce(sites);
      case PRIORITY -> new Priority();
      case WAIT_DIE -> new WaitDie();
      case WOUND_WAIT -> new WoundWait();
      case BANKER -> new Banker(sites);
      case CENTRALIZED -> new Centralized(sites, options);
      case HIERARCHICAL -> new Hierarchical(sites, options);
      case PATH_PUSHING -> new PathPushing(options);
      case TRANSACTION_PROBE -> new TransactionProbe(options);
      case MESSAGE_WAIT -> new MessageWait(workload, options);
    };
  }

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
