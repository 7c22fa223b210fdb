package frond.protocols.deadlock;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;

/** A class for each {@link Method}, since that is what the service loader finds. */
public final class Services {
  private Services() {}

  /** {@code frond run resource-ordering}. */
  @AutoService(Algorithm.class)
  public static final class ResourceOrdering extends DeadlockAlgorithm {
    public ResourceOrdering() {
      super(Method.RESOURCE_ORDERING);
    }
  }

  /** {@code frond run all-at-once}. */
  @AutoService(Algorithm.class)
  public static final class AllAtOnce extends DeadlockAlgorithm {
    public AllAtOnce() {
      super(Method.ALL_AT_ONCE);
    }
  }

  /** {@code frond run priority}. */
  @AutoService(Algorithm.class)
  public static final class Priority extends DeadlockAlgorithm {
    public Priority() {
      super(Method.PRIORITY);
    }
  }

  /** {@code frond run wait-die}. */
  @AutoService(Algorithm.class)
  public static final class WaitDie extends DeadlockAlgorithm {
    public WaitDie() {
      super(Method.WAIT_DIE);
    }
  }

  /** {@code frond run wound-wait}. */
  @AutoService(Algorithm.class)
  public static final class WoundWait extends DeadlockAlgorithm {
    public WoundWait() {
      super(Method.WOUND_WAIT);
    }
  }

  /** {@code frond run banker}. */
  @AutoService(Algorithm.class)
  public static final class Banker extends DeadlockAlgorithm {
    public Banker() {
      super(Method.BANKER);
    }
  }

  /** {@code frond run centralized}. */
  @AutoService(Algorithm.class)
  public static final class Centralized extends DeadlockAlgorithm {
    public Centralized() {
      super(Method.CENTRALIZED);
    }
  }

  /** {@code frond run hierarchical}. */
  @AutoService(Algorithm.class)
  public static final class Hierarchical extends DeadlockAlgorithm {
    public Hierarchical() {
      super(Method.HIERARCHICAL);
    }
  }

  /** {@code frond run path-pushing}. */
  @AutoService(Algorithm.class)
  public static final class PathPushing extends DeadlockAlgorithm {
    public PathPushing() {
      super(Method.PATH_PUSHING);
    }
  }

  /** {@code frond run transaction-probe}. */
  @AutoService(Algorithm.class)
  public static final class TransactionProbe extends DeadlockAlgorithm {
    public TransactionProbe() {
      super(Method.TRANSACTION_PROBE);
    }
  }

  /** {@code frond run message-wait}. */
  @AutoService(Algorithm.class)
  public static final class MessageWait extends DeadlockAlgorithm {
    public MessageWait() {
      super(Method.MESSAGE_WAIT);
    }
  }
}
