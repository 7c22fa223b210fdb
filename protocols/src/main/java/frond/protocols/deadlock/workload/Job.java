package frond.protocols.deadlock.workload;

import frond.protocols.deadlock.workload.Step.Lock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What one transaction is and wants.
 *
 * @param number its rank by age: 0 has the earliest timestamp
 * @param home the site where it runs
 * @param priority the higher, the more important; of equals, the older
 * @param start when it first begins
 * @param holds what it has locked when the run begins
 */
public record Job(
    int number,
    String name,
    int home,
    int timestamp,
    int priority,
    int start,
    List<Resource> holds,
    List<Step> steps) {
  public Job {
    holds = List.copyOf(holds);
    steps = List.copyOf(steps);
  }

  public boolean isOlderThan(Job other) {
    return number < other.number;
  }

  public Job withSteps(List<Step> program) {
    return new Job(number, name, home, timestamp, priority, start, holds, program);
  }

  /**
   * The job as it starts with nothing in hand: it first locks {@link #holds}, and then does not
   * wait for those a second time.
   */
  public Job fromScratch() {
    if (holds.isEmpty()) {
      return this;
    }
    Set<Resource> own = new HashSet<>(holds);
    List<Step> program = new ArrayList<>(holds.stream().map(Lock::of).toList());
    for (Step step : steps) {
      if (step instanceof Lock lock) {
        List<Resource> lacking = lock.resources().stream().filter(r -> !own.contains(r)).toList();
        if (!lacking.isEmpty()) {
          program.add(new Lock(lacking, lock.need()));
        }
      } else {
        program.add(step);
      }
    }
    return new Job(number, name, home, timestamp, priority, start, List.of(), program);
  }

  @Override
  public String toString() {
    return name;
  }
}
