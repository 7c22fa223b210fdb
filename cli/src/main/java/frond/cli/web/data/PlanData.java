package frond.cli.web.data;

import frond.plan.Costs;
import frond.plan.Plan;
import frond.topologies.support.Progress;
import frond.topologies.support.Spelling;
import java.util.List;
import java.util.Objects;

/**
 * The plan that the user chose, and what the verifier says of it.
 *
 * @param costs by way, in the metric's unit
 */
record PlanData(
    RoutingData routing,
    String metric,
    List<Double> costs,
    String buffers,
    LoadData load,
    List<String> warnings) {

  static PlanData of(Study study, Progress progress) {
    Plan plan = study.plan(progress);
    Measured chosen = study.chosen(progress);
    Costs costs = new Costs(plan.topology(), plan.metric());
    return new PlanData(
        RoutingData.of(chosen, study),
        Spelling.of(plan.metric()),
        study.isDrawn()
            ? study.directions().byWay(channel -> costs.valueOf(costs.length(channel)))
            : List.of(),
        Spelling.of(plan.buffers()),
        LoadData.of(study),
        VerdictData.warnings(plan, Objects.requireNonNull(chosen.verification())));
  }
}
