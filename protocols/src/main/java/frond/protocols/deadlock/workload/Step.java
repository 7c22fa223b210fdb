package frond.protocols.deadlock.workload;

import java.util.List;

/** One step of a transaction's program. After the last one it commits, which frees its locks. */
public sealed interface Step {
  /** How many of the resources in a request must be granted. */
  enum Need {
    ALL,
    ANY,
    /** The waits of a wait-for file: all of them, except to a detector for the OR model. */
    BY_MODEL
  }

  /** Asks for these resources together, and blocks until the need is met. */
  record Lock(List<Resource> resources, Need need) implements Step {
    public Lock {
      resources = List.copyOf(resources);
    }

    public static Lock of(Resource resource) {
      return new Lock(List.of(resource), Need.ALL);
    }
  }

  /** Gives back those of these resources that are held. */
  record Unlock(List<Resource> resources) implements Step {
    public Unlock {
      resources = List.copyOf(resources);
    }
  }

  /** Computes for a while. */
  record Work(int ticks) implements Step {}
}
