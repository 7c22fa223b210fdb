package frond.protocols.deadlock.prevention;

import frond.protocols.deadlock.manager.Agent;
import frond.protocols.deadlock.manager.Message;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.manager.Request;
import frond.protocols.deadlock.manager.Site;
import frond.protocols.deadlock.manager.Transaction;
import frond.protocols.deadlock.manager.Wait;
import frond.protocols.deadlock.workload.Job;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;

/**
 * Wound-wait (Rosenkrantz, Stearns and Lewis, 1978): an older requester preempts the holder, and a
 * younger one waits. Lasting waits run from young to old, so they close no cycle. A transaction
 * keeps its timestamp when it restarts, so in time it is the oldest and is wounded no more.
 */
public final class WoundWait implements Policy {
  private record Wound(Wait conflict) implements Message {
    @Override
    public String toString() {
      return "wound(" + conflict.holder() + ")";
    }
  }

  @Override
  public Promise promise() {
    return Promise.PREVENTS;
  }

  @Override
  public boolean preempts(Wait wait) {
    return !wait.holder().job().isOlderThan(wait.waiter().job());
  }

  @Override
  public Agent agentAt(Site site) {
    return new Agent() {
      @Override
      public boolean mayWait(Wait wait) {
        Job holder = wait.holder().job();
        String verdict = preempts(wait) ? ": it wounds " + holder : ": it waits";
        site.note(() -> Ages.compared(wait.waiter().job(), holder) + verdict);
        if (preempts(wait)) {
          site.send(holder.home(), new Wound(wait));
        }
        return true;
      }

      /** The oldest, so that those who stay in the queue have nobody to wound. */
      @Override
      public Request nextHolder(Collection<Request> queue) {
        return Collections.min(queue, Comparator.comparingInt(request -> request.job().number()));
      }

      @Override
      public void receive(int from, Message message) {
        Wait conflict = ((Wound) message).conflict();
        Transaction holder = site.transaction(conflict.holder().job());
        if (holder.keeps(conflict.resource(), conflict.holder())) {
          site.explain(
              () ->
                  conflict.holder()
                      + " still has "
                      + conflict.resource()
                      + ", which the older "
                      + conflict.waiter()
                      + " wants");
          holder.abort(conflict.holder());
        } else {
          site.explain(
              () ->
                  "ignores the wound: "
                      + conflict.holder()
                      + " has let "
                      + conflict.resource()
                      + " go already");
        }
      }
    };
  }
}
