package frond.protocols.deadlock.workload;

import java.util.List;

/**
 * Sites, the resources that they keep, and the transactions that want them. An item's number is its
 * place in its list, so the oldest job comes first.
 */
public record Workload(String name, List<String> sites, List<Resource> resources, List<Job> jobs) {
  public Workload {
    sites = List.copyOf(sites);
    resources = List.copyOf(resources);
    jobs = List.copyOf(jobs);
  }

  /** Whether some request is content with any one of its resources. */
  public boolean hasChoices() {
    return jobs.stream()
        .flatMap(job -> job.steps().stream())
        .anyMatch(step -> step instanceof Step.Lock lock && lock.need() == Step.Need.ANY);
  }
}
