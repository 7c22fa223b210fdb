package frond.plan.verify;

import java.util.List;

/**
 * What the verifier found.
 *
 * @param delivery like {@code verdict}, while no further link fails
 */
public record Verification(Delivery delivery, Verdict verdict, BackupVerdict backups) {
  Verification(Delivery delivery, Verdict verdict) {
    this(delivery, verdict, BackupVerdict.NONE);
  }

  public boolean delivers() {
    return delivery.complete();
  }

  public boolean deadlockFree() {
    return verdict instanceof Verdict.DeadlockFree;
  }

  /** Whether there is no finding of any kind. */
  public boolean passed() {
    return delivers() && deadlockFree() && backups.passed();
  }

  /** The cycle of waits; empty if there is none. */
  public List<Wait> cycle() {
    return verdict instanceof Verdict.Cyclic cyclic ? cyclic.cycle() : List.of();
  }
}
