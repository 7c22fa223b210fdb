package frond.protocols.deadlock.prevention;

import frond.protocols.deadlock.manager.Agent;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.manager.Site;
import frond.protocols.deadlock.manager.Station;
import frond.protocols.deadlock.manager.Table;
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
public final class AllAtOnce implements Policy {
  private final int allocator;
  private List<Allocator> controllers = List.of();

  public AllAtOnce(int sites) {
    allocator = sites;
  }

  @Override
  public Promise promise() {
    return Promise.PREVENTS;
  }

  @Override
  public Agent agentAt(Site site) {
    return Allocator.clientAt(site, allocator);
  }

  @Override
  public List<Station> controllers(Witness witness) {
    controllers = List.of(new Allocator(allocator, "allocator", witness));
    return List.copyOf(controllers);
  }

  @Override
  public List<Table> tables() {
    return controllers.stream().map(Allocator::table).toList();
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
