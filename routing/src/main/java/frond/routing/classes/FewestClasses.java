package frond.routing.classes;

import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Turns;
import frond.plan.UsedForest;
import frond.plan.request.ClassRequest;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.List;
import java.util.Optional;

/**
 * The scheme {@code fewest}: fewest classes first, then least stretch, then fewest rules.
 *
 * <p>The moves from pool to pool are split into {@link Regions}, and each class gets an order of
 * the pools ({@link PoolOrders}), which {@link ClassSearch} fits to the routes. The highest classes
 * are then merged while their moves have no cycle, and only the turns that change a class become
 * {@link TurnRules}. Routes that would need over 63 classes get the rule {@code hops}.
 *
 * <p>Under a limit the orders come first, and {@link DetourSearch} makes the routes fit them. A set
 * keeps those of its ports that fit; where none does, the detour takes the equally short ports that
 * do, but no more than the widest set had.
 */
final class FewestClasses {
  private final Plan plan;
  private final Topology topology;
  private final ClassRequest request;
  private final Ties ties;
  private final Progress progress;
  private final PoolModel pools;
  private final ClassSearch classSearch;

  FewestClasses(Plan plan, ClassRequest request, Ties ties, Progress progress) {
    this.plan = plan;
    this.request = request;
    this.ties = plan.routes().groups() > 0 ? Ties.FIXED : ties;
    this.progress = progress;
    topology = plan.topology();
    pools = new PoolModel(topology, request.buffers());
    classSearch = new ClassSearch(pools, progress);
  }

  Plan assign() {
    Plan oneClass = plan.withClasses(request, new Turns(List.of()));
    if (pools.byLink() && UsedForest.of(plan.routes()).isPresent()) {
      return oneClass; // queues wait in a circle only along a cycle of links
    }
    Assignment plain = classSearch.inOneClass(plan.routes());
    Regions cyclic = Regions.of(plain.usage().moves(Regions.whole(pools), 0));
    if (cyclic.isEmpty()) {
      return oneClass;
    }
    Assignment best = fewest(plain, cyclic);
    if (best.classes() > PoolOrders.MOST_CLASSES) {
      ClassRule byHops = new ClassRule.Hops(1 + LongestRoute.hops(plan.routes(), progress));
      if (byHops.count() <= request.maxClasses()) {
        return plan.withClasses(request, byHops);
      }
    }
    if (best.classes() > Math.min(request.maxClasses(), PoolOrders.MOST_CLASSES)) {
      best = withinLimit(best);
    }
    best = classSearch.withFewerRules(best);
    ClassRule rule = new Turns(TurnRules.of(best));
    return plan.withRoutes(best.routes()).withClasses(request, rule);
  }

  private Assignment fewest(Assignment plain, Regions cyclic) {
    if (ties == Ties.FIXED) {
      return classSearch.fewest(plain, cyclic);
    }
    TieSearch tieSearch =
        new TieSearch(plan.routes(), ties, new UpDown(pools), rerouter(), progress);
    int fewestPossible = pools.byLink() ? 1 : 2;
    Optional<Assignment> ideal = pools.byLink() ? tieSearch.upAndDown(1) : Optional.empty();
    if (ideal.isPresent()) {
      return ideal.get();
    }
    Assignment best = classSearch.fewest(plain, cyclic);
    // A torus takes three phases: down, up and down. Node pools start with one up.
    for (int classes = 2; classes < best.classes() && classes <= 2 * fewestPossible; classes++) {
      best = tieSearch.upAndDown(classes).orElse(best);
    }
    return tieSearch.improve(best, fewestPossible);
  }

  private Assignment withinLimit(Assignment unlimited) {
    int limit = Math.min(request.maxClasses(), PoolOrders.MOST_CLASSES);
    return new DetourSearch(unlimited, limit, new UpDown(pools), rerouter(), progress)
        .run()
        .orElseThrow(this::oneClassIsTooFew);
  }

  private Rerouter rerouter() {
    return new Rerouter(plan, ties, progress);
  }

  private BadInputException oneClassIsTooFew() {
    String cause =
        pools.byLink()
            ? "its one-way links close a cycle of queues that no routes were found to avoid"
            : "switches that send to each other can fill both their pools; use `buffers` link";
    return BadInputException.in(
        topology.name(),
        "`maxClasses` 1 cannot be kept: " + cause + "; `maxClasses` 2 always works");
  }
}
