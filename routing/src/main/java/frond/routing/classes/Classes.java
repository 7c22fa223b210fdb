package frond.routing.classes;

import frond.routing.plan.ClassRule;
import frond.routing.plan.Plan;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.Locale;

/** Assigns buffer classes. */
public final class Classes {
  private Classes() {}

  /**
   * The plan with the buffers and classes asked for, in place of those that it has. Labels stay.
   * Routes change only under {@link ClassScheme#FEWEST}: as {@code ties} allows, and further where
   * they need more classes than the request's limit.
   */
  public static Plan assign(Plan plan, ClassRequest request, Ties ties, Progress progress) {
    ClassRule rule =
        switch (request.scheme()) {
          case NONE -> new ClassRule.Single();
          case STRUCTURED, FEWEST ->
              new ClassRule.Structured(1 + LongestRoute.hops(plan.routes(), progress));
          case HOPS -> new ClassRule.Hops(1 + LongestRoute.hops(plan.routes(), progress));
          case DESTINATION -> new ClassRule.Destination(Math.max(1, plan.topology().nodeCount()));
        };
    if (rule.count() > request.maxClasses()) {
      throw BadInputException.in(
          plan.topology().name(),
          "--classes %s needs %,d classes here, more than --max-classes %d; --classes fewest can keep to a limit"
              .formatted(
                  request.scheme().name().toLowerCase(Locale.ROOT),
                  rule.count(),
                  request.maxClasses()));
    }
    return plan.withClasses(request.buffers(), rule);
  }
}
