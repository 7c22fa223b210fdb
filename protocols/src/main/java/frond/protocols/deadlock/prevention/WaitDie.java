package frond.protocols.deadlock.prevention;

import frond.protocols.deadlock.manager.Agent;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.manager.Request;
import frond.protocols.deadlock.manager.Site;
import frond.protocols.deadlock.manager.Wait;
import frond.protocols.deadlock.workload.Job;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;

/**
 * Wait-die (Rosenkrantz, Stearns and Lewis, 1978): an older requester waits, and a younger one
 * dies. Waits run from old to young, so they close no cycle. A transaction keeps its timestamp when
 * it restarts, so in time it is the oldest and dies no more.
 */
public final class WaitDie implements Policy {
  @Override
  public Promise promise() {
    return Promise.PREVENTS;
  }

  @Override
  public Agent agentAt(Site site) {
    return new Agent() {
      @Override
      public boolean mayWait(Wait wait) {
        Job requester = wait.waiter().job();
        Job holder = wait.holder().job();
        boolean older = requester.isOlderThan(holder);
        site.note(() -> Ages.compared(requester, holder) + (older ? ": it waits" : ": it dies"));
        return older;
      }

      /** The youngest, so that those who stay in the queue are still older than the holder. */
      @Override
      public Request nextHolder(Collection<Request> queue) {
        return Collections.max(queue, Comparator.comparingInt(request -> request.job().number()));
      }
    };
  }
}
