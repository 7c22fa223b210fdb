package frond.protocols.deadlock.manager;

import frond.protocols.deadlock.workload.Resource;

/** An edge of a wait-for graph: one request is queued for a lock that another has won. */
public record Wait(Request waiter, Resource resource, Request holder) {
  /**
   * Whether the holder cannot release this lock for as long as {@code next} blocks it. A chain of
   * waits that are joined in this way cannot come apart, however old the news of each wait is,
   * unless a transaction in it is rolled back. Chains that are joined by name alone make phantoms.
   */
  public boolean leadsTo(Request next) {
    return next.job().number() == holder.job().number()
        && next.kept().getOrDefault(resource, -1) == holder.stamp();
  }

  @Override
  public String toString() {
    return waiter + " -> " + holder;
  }
}
