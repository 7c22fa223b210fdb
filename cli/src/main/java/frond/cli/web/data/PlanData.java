package frond.cli.web.data;

import frond.plan.Costs;
import frond.plan.Plan;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.topologies.model.CutOff;
import frond.topologies.support.Progress;
import frond.topologies.support.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The plan that the user chose, and what the verifier says of it.
 *
 * @param costs by way, in the metric's unit
 * @param pairs the ordered pairs of endpoints that the network connects
 * @param leftOut the other ordered pairs and their causes, in words, if there are any
 */
record PlanData(
    RoutingData routing,
    String metric,
    List<Double> costs,
    String buffers,
    String loadUnit,
    long pairs,
    long undelivered,
    long cutOffPairs,
    @Nullable String leftOut,
    boolean deadlockFree) {

  static PlanData of(Study study, Progress progress) {
    Plan plan = study.plan(progress);
    Verification verification = Verifier.verify(plan, progress);
    Costs costs = new Costs(plan.topology(), plan.metric());
    CutOff cutOff = verification.delivery().cutOff();
    long pairs = verification.delivery().pairs();
    return new PlanData(
        RoutingData.of(study.chosen(progress), study),
        Spelling.of(plan.metric()),
        study.isDrawn()
            ? study.directions().byWay(channel -> costs.valueOf(costs.length(channel)))
            : List.of(),
        Spelling.of(plan.buffers()),
        study.routing().demands() == null ? "routes, one for each pair" : "the unit of the demands",
        pairs,
        verification.delivery().undelivered(),
        cutOff.pairs(),
        cutOff.statement().orElse(null),
        verification.deadlockFree());
  }
}
