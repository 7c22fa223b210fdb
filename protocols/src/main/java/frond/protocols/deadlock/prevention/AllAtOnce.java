package frond.protocols.deadlock.prevention;

import frond.protocols.deadlock.manager.Witness;
import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Step;
import java.util.ArrayList;
import java.util.List;

/**
 * All at once (Havender, 1968): a transaction asks only while it holds nothing, for all that it
 * will need until it holds nothing again, and gets all of it or none. So nobody holds and waits.
 *
 * <p>Sites cannot grant a set as one, so an {@link Allocator} does. A transaction that needs many
 * resources can starve, since those that need few keep taking some of them.
 */
public final class AllAtOnce extends AllocatorPolicy {
  public AllAtOnce(int sites) {
    super(sites);
  }

  @Override
  Allocator allocator(int number, Witness witness) {
    return new Allocator(number, "allocator", witness);
  }

  @Override
  public Job prepare(Job job) {
    List<Step> program = new ArrayList<>();
    for (Stretch stretch : Stretch.split(job.fromScratch().steps())) {
      if (!stretch.resources().isEmpty()) {
        program.add(new Step.Lock(stretch.resources(), Step.Need.ALL));
      }
      stretch.steps().stream().filter(step -> !(step instanceof Step.Lock)).forEach(program::add);
    }
    return job.fromScratch().withSteps(program);
  }
}
