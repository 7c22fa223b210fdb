package frond.protocols.deadlock.manager;

import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Resource;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * One spell in which a transaction is blocked on some resources. Its job and stamp identify it. A
 * lock is held in the name of the request that won it.
 *
 * @param attempt how often the transaction had been rolled back
 * @param stamp a logical timestamp, new for each request of the transaction
 * @param kept what the transaction cannot give back while this request blocks it, each with the
 *     stamp that it is locked under: all that it holds, and all that it is now asking for
 */
public record Request(
    Job job, int attempt, int stamp, List<Resource> wanted, Map<Resource, Integer> kept) {

  /** Whether it asks nothing of another site than the transaction's home. */
  public boolean isLocal() {
    return wanted.stream().allMatch(resource -> resource.site() == job.home());
  }

  /** Whether the transaction holds or asks for locks at more than one site. */
  public boolean spansSites() {
    int first = wanted.get(0).site();
    return kept.keySet().stream().anyMatch(resource -> resource.site() != first);
  }

  /** The sites that are asked. */
  public SortedSet<Integer> sitesAsked() {
    return sitesOf(wanted);
  }

  /** The sites where others may have to wait for the transaction. */
  public SortedSet<Integer> sitesTouched() {
    return sitesOf(kept.keySet());
  }

  private static SortedSet<Integer> sitesOf(Iterable<Resource> resources) {
    SortedSet<Integer> sites = new TreeSet<>();
    resources.forEach(resource -> sites.add(resource.site()));
    return sites;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Request that
        && job.number() == that.job.number()
        && stamp == that.stamp;
  }

  @Override
  public int hashCode() {
    return job.number() * 1021 + stamp;
  }

  @Override
  public String toString() {
    return job.name();
  }
}
