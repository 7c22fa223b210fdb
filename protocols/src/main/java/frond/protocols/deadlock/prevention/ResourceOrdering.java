package frond.protocols.deadlock.prevention;

import frond.protocols.deadlock.manager.Agent;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.manager.Site;
import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Resource;
import frond.protocols.deadlock.workload.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Resource ordering (Havender, 1968): ask only for a resource that is numbered above all that are
 * held. Numbers rise along any chain of waits, so it closes no cycle.
 *
 * <p>It costs no message. The price is that a transaction which needs a high resource first must
 * lock the lower ones that it needs later before it, and so holds them for longer.
 */
public final class ResourceOrdering implements Policy {
  private static final Comparator<Resource> BY_NUMBER = Comparator.comparingInt(Resource::number);

  @Override
  public Promise promise() {
    return Promise.PREVENTS;
  }

  @Override
  public Agent agentAt(Site site) {
    return new Agent() {};
  }

  @Override
  public Job prepare(Job job) {
    List<Step> program = new ArrayList<>();
    for (Stretch stretch : Stretch.split(job.fromScratch().steps())) {
      NavigableSet<Resource> toLock = new TreeSet<>(BY_NUMBER);
      toLock.addAll(stretch.resources());
      for (Step step : stretch.steps()) {
        if (step instanceof Step.Lock lock) {
          NavigableSet<Resource> due =
              toLock.headSet(Collections.max(lock.resources(), BY_NUMBER), true);
          due.forEach(resource -> program.add(Step.Lock.of(resource)));
          due.clear();
        } else {
          program.add(step);
        }
      }
    }
    return job.fromScratch().withSteps(program);
  }
}
