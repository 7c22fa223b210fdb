package frond.protocols.deadlock.manager;

import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Resource;
import frond.protocols.runtime.Variables;
import java.util.Collection;

/**
 * A policy's part at one site. The site calls it about the locks that it keeps and about the
 * transactions that it is home to. The defaults let everyone wait, first come first served.
 */
public interface Agent {
  /** A request finds its lock taken. If it may not wait, its transaction is rolled back. */
  default boolean mayWait(Wait wait) {
    return true;
  }

  /** Picks who gets a freed lock from its queue, which is in order of arrival and not empty. */
  default Request nextHolder(Collection<Request> queue) {
    return queue.iterator().next();
  }

  default void locked(Resource resource, Request holder) {}

  default void unlocked(Resource resource) {}

  /** A request has joined a queue, or the lock that it is queued for has changed hands. */
  default void waitBegan(Wait wait) {}

  default void waitEnded(Wait wait) {}

  /**
   * Whether a new request goes out now. If not, the agent later calls {@link Transaction#submit}.
   */
  default boolean admits(Request request) {
    return true;
  }

  /** A transaction of this site has sent out a request. */
  default void blocked(Request request) {}

  /** The request has been met, or its transaction rolled back. */
  default void unblocked(Request request) {}

  /** A transaction of this site has given these resources back. */
  default void released(Job job, Collection<Resource> resources) {}

  /** Handles one of the policy's own messages or timers. */
  default void receive(int from, Message message) {
    throw new IllegalArgumentException("unexpected message: " + message);
  }

  /** The site's step is about to end. */
  default void settle() {}

  /** Gives the policy's own variables at this site, for a reader. */
  default void describe(Variables variables) {}
}
