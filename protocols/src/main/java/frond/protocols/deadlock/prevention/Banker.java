package frond.protocols.deadlock.prevention;

import frond.protocols.deadlock.manager.Request;
import frond.protocols.deadlock.manager.Table;
import frond.protocols.deadlock.manager.Witness;
import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Resource;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/**
 * The banker's algorithm (Dijkstra, 1965), for resources of one unit each. Every transaction states
 * its claim: all that it may yet lock. A request is granted only if the state after it is safe,
 * which means that there is an order in which all can have their claims met and finish.
 *
 * <p>That test needs the global state, and nothing else may change it meanwhile. So every request
 * and release passes through one station, at up to three more messages for each lock.
 */
public final class Banker extends AllocatorPolicy {
  public Banker(int sites) {
    super(sites);
  }

  @Override
  Allocator allocator(int number, Witness witness) {
    return new Bank(number, witness);
  }

  /** Locks in hand at the start would escape the test, and might be unsafe already. */
  @Override
  public Job prepare(Job job) {
    return job.fromScratch();
  }

  private static final class Bank extends Allocator {
    Bank(int number, Witness witness) {
      super(number, "banker", witness);
    }

    @Override
    boolean approves(Request request) {
      Optional<Job> rival = whoCouldNotFinish(request);
      note(
          () ->
              request
                  + " asks for "
                  + Table.listed(request.wanted())
                  + ": "
                  + rival.map(job -> whyUnsafe(request.job(), job)).orElse("safe"));
      return rival.isEmpty();
    }

    private String whyUnsafe(Job requester, Job rival) {
      return "unsafe, since %s claims %s and %s claims %s"
          .formatted(requester, claimOf(requester), rival, claimOf(rival));
    }

    /**
     * The safety test. The state was safe, so it stays safe if the requester can finish: all others
     * can then go on as before. Before it must finish those who hold part of its claim, before them
     * those who hold part of theirs, and so on. None of them may claim what it is now asking for.
     */
    private Optional<Job> whoCouldNotFinish(Request request) {
      Set<Resource> asked = new HashSet<>(request.wanted());
      Set<Integer> seen = new HashSet<>(Set.of(request.job().number()));
      Queue<Job> toFinish = new ArrayDeque<>(List.of(request.job()));
      while (!toFinish.isEmpty()) {
        for (Resource claimed : claimOf(toFinish.remove())) {
          Job earlier = holderOf(claimed).orElse(request.job());
          if (seen.add(earlier.number())) {
            if (!Collections.disjoint(asked, claimOf(earlier))) {
              return Optional.of(earlier);
            }
            toFinish.add(earlier);
          }
        }
      }
      return Optional.empty();
    }
  }
}
