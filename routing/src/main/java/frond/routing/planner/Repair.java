package frond.routing.planner;

import frond.plan.Plan;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.verify.Succession;
import frond.routing.classes.Changeover;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Plans what is left of a network after links have failed. */
public final class Repair {
  private Repair() {}

  /**
   * A quick plan for {@code old.topology().withoutLinks(failed)}, with the same labels where the
   * scheme allows. Under {@code fewest} its classes are safe beside the old plan's packets, now and
   * when the links return, if that keeps within the limit on classes.
   */
  public static Plan of(
      Plan old,
      IntPredicate failed,
      RoutingRequest routing,
      ClassRequest classes,
      Progress progress) {
    Topology left = old.topology().withoutLinks(failed);
    int[] labels = IntStream.range(0, left.nodeCount()).map(old.routes()::label).toArray();
    Plan next = Planner.plan(left, routing.keepingLabels(labels).withEffort(0), classes, progress);
    Succession succession = new Succession(old, failed, next);
    if (classes.scheme() != ClassScheme.FEWEST || succession.isSafeBothWays()) {
      return next;
    }
    return Changeover.classesBeside(old, succession::newChannel, next)
        .filter(safe -> safe.classes().count() <= classes.maxClasses())
        .orElse(next);
  }
}
