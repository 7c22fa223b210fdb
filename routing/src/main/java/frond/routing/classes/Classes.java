package frond.routing.classes;

import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.support.Spelling;

/** Assigns buffer classes. */
public final class Classes {
  private Classes() {}

  /**
   * The plan with the buffers and classes asked for, in place of those that it has. Labels stay.
   * Routes change only under {@link ClassScheme#FEWEST}: as {@code ties} allows, and further where
   * they need more classes than the request's limit.
   */
  public static Plan assign(Plan plan, ClassRequest request, Ties ties, Progress progress) {
    return switch (request.scheme()) {
      case FEWEST -> new FewestClasses(plan, request, ties, progress).assign();
      case NONE -> with(new ClassRule.Single(), plan, request);
      case STRUCTURED ->
          with(new ClassRule.Structured(mostBuffersOnRoute(plan, progress)), plan, request);
      case HOPS -> with(new ClassRule.Hops(mostBuffersOnRoute(plan, progress)), plan, request);
      case DESTINATION ->
          with(new ClassRule.Destination(Math.max(1, plan.topology().nodeCount())), plan, request);
    };
  }

  private static int mostBuffersOnRoute(Plan plan, Progress progress) {
    return 1 + LongestRoute.hops(plan.routes(), progress);
  }

  private static Plan with(ClassRule rule, Plan plan, ClassRequest request) {
    if (rule.count() > request.maxClasses()) {
      throw BadInputException.in(
          plan.topology().name(),
          "`classes` %s needs %,d classes here, more than `maxClasses` %d; `classes` fewest can keep to a limit"
              .formatted(Spelling.of(request.scheme()), rule.count(), request.maxClasses()));
    }
    return plan.withClasses(request, rule);
  }
}
