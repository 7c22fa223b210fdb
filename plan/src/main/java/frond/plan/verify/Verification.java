package frond.plan.verify;

import java.util.List;

/** What the verifier found. */
public record Verification(Delivery delivery, Verdict verdict) {
  public boolean delivers() {
    return delivery.complete();
  }

  public boolean deadlockFree() {
    return verdict instanceof Verdict.DeadlockFree;
  }

  /** Whether there is no finding of either kind. */
  public boolean passed() {
    return delivers() && deadlockFree();
  }

  /** The cycle of waits; empty if there is none. */
  public List<Wait> cycle() {
    return verdict instanceof Verdict.Cyclic cyclic ? cyclic.cycle() : List.of();
  }
}
