package frond.routing.distributed;

import frond.plan.Routes;
import java.util.List;

/**
 * Routes that the nodes made themselves, and what that took.
 *
 * @param roots the name of each component's root
 * @param stages in the order in which they ran
 */
public record DistributedRoutes(Routes routes, List<String> roots, List<Stage> stages) {
  public long messages() {
    return stages.stream().mapToLong(Stage::messages).sum();
  }

  public long rounds() {
    return stages.stream().mapToLong(Stage::rounds).sum();
  }
}
