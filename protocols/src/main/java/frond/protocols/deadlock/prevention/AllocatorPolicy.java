package frond.protocols.deadlock.prevention;

import frond.protocols.deadlock.manager.Agent;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.manager.Site;
import frond.protocols.deadlock.manager.Station;
import frond.protocols.deadlock.manager.Table;
import frond.protocols.deadlock.manager.Witness;
import java.util.List;

/** A policy under which every request needs the leave of one {@link Allocator}. */
abstract class AllocatorPolicy implements Policy {
  private final int sites; // and so the allocator's number
  private List<Allocator> controllers = List.of();

  AllocatorPolicy(int sites) {
    this.sites = sites;
  }

  abstract Allocator allocator(int number, Witness witness);

  @Override
  public Promise promise() {
    return Promise.PREVENTS;
  }

  @Override
  public Agent agentAt(Site site) {
    return Allocator.clientAt(site, sites);
  }

  @Override
  public List<Station> controllers(Witness witness) {
    controllers = List.of(allocator(sites, witness));
    return List.copyOf(controllers);
  }

  @Override
  public List<Table> tables() {
    return controllers.stream().map(Allocator::table).toList();
  }
}
