package frond.protocols.deadlock.prevention;

import frond.protocols.deadlock.manager.Agent;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.manager.Request;
import frond.protocols.deadlock.manager.Site;
import frond.protocols.deadlock.manager.Wait;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;

/**
 * Wait only for a transaction of lower priority, or else roll back. Waits run from high to low, so
 * they close no cycle. A priority never rises, so newcomers can starve a transaction for ever.
 */
public final class Priority implements Policy {
  private static final Comparator<Request> LOWEST_FIRST =
      Comparator.<Request>comparingInt(request -> request.job().priority())
          .thenComparingInt(request -> -request.job().number());

  @Override
  public Promise promise() {
    return Promise.PREVENTS;
  }

  @Override
  public Agent agentAt(Site site) {
    return new Agent() {
      @Override
      public boolean mayWait(Wait wait) {
        boolean higher = LOWEST_FIRST.compare(wait.waiter(), wait.holder()) > 0;
        site.note(
            () ->
                "%s (priority %s) %s %s (%s): it %s"
                    .formatted(
                        wait.waiter(),
                        wait.waiter().job().priority(),
                        higher ? "outranks" : "does not outrank",
                        wait.holder(),
                        wait.holder().job().priority(),
                        higher ? "waits" : "must roll back"));
        return higher;
      }

      /** The lowest, so that those who stay in the queue still outrank the holder. */
      @Override
      public Request nextHolder(Collection<Request> queue) {
        return Collections.min(queue, LOWEST_FIRST);
      }
    };
  }
}
