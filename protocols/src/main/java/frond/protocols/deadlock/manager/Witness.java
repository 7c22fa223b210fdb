package frond.protocols.deadlock.manager;

import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Resource;

/** Is told what happens anywhere, at the instant that it happens. No algorithm hears back. */
public interface Witness {
  void acquired(Job job, Resource resource);

  void waitBegan(Wait wait);

  void waitEnded(Wait wait);

  void declared(Deadlock deadlock);

  /** Just before the transaction lets go of anything. */
  void rolledBack(Job job);

  /** Just before the transaction lets go of anything. */
  void committed(Job job);
}
