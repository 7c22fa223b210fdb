package frond.protocols.deadlock.manager;

import frond.protocols.deadlock.workload.Resource;

/** What passes between a transaction's home and the site that keeps a lock. */
sealed interface LockMessage extends Message {
  Request request();

  Resource resource();

  /** To the lock. */
  record Ask(Request request, Resource resource) implements LockMessage {
    @Override
    public String toString() {
      return "request(" + request + ", " + resource + ")";
    }
  }

  /** To the lock: gives it back, or leaves its queue, whichever applies on arrival. */
  record Release(Request request, Resource resource) implements LockMessage {
    @Override
    public String toString() {
      return "release(" + request + ", " + resource + ")";
    }
  }

  /** To the transaction. */
  record Grant(Request request, Resource resource) implements LockMessage {
    @Override
    public String toString() {
      return "grant(" + request + ", " + resource + ")";
    }
  }

  /** To the transaction: it may not wait, and so must roll back. */
  record Refuse(Request request, Resource resource) implements LockMessage {
    @Override
    public String toString() {
      return "refuse(" + request + ", " + resource + ")";
    }
  }

  /** To a transaction that was refused: the holder has gone, so another try can end differently. */
  record Retry(Request request, Resource resource) implements LockMessage {
    @Override
    public String toString() {
      return "retry(" + request + ", " + resource + ")";
    }
  }
}
