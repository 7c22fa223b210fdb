package frond.protocols.deadlock.prevention;

import frond.protocols.deadlock.workload.Resource;
import frond.protocols.deadlock.workload.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A part of a program that begins and ends with nothing held, so that its locks may be taken in any
 * order, or early, without regard to the rest.
 *
 * @param resources all that it locks
 * @param steps its steps, in which a resource is unlocked only after its last use
 */
record Stretch(List<Resource> resources, List<Step> steps) {
  static List<Stretch> split(List<Step> program) {
    List<Stretch> stretches = new ArrayList<>();
    Set<Resource> held = new HashSet<>();
    int from = 0;
    for (int i = 0; i < program.size(); i++) {
      if (program.get(i) instanceof Step.Lock lock) {
        held.addAll(lock.resources());
      } else if (program.get(i) instanceof Step.Unlock unlock) {
        unlock.resources().forEach(held::remove);
      }
      if (held.isEmpty() || i == program.size() - 1) {
        stretches.add(of(program.subList(from, i + 1)));
        from = i + 1;
      }
    }
    return stretches;
  }

  private static Stretch of(List<Step> written) {
    Map<Resource, Integer> locksToCome = new LinkedHashMap<>();
    for (Step step : written) {
      if (step instanceof Step.Lock lock) {
        lock.resources().forEach(resource -> locksToCome.merge(resource, 1, Integer::sum));
      }
    }
    List<Step> steps = new ArrayList<>();
    for (Step step : written) {
      if (step instanceof Step.Unlock unlock) {
        List<Resource> done =
            unlock.resources().stream().filter(r -> locksToCome.getOrDefault(r, 0) == 0).toList();
        if (!done.isEmpty()) {
          steps.add(new Step.Unlock(done));
        }
      } else {
        if (step instanceof Step.Lock lock) {
          lock.resources().forEach(resource -> locksToCome.merge(resource, -1, Integer::sum));
        }
        steps.add(step);
      }
    }
    return new Stretch(List.copyOf(locksToCome.keySet()), steps);
  }
}
