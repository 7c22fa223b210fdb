package frond.cli.web.data;

import frond.plan.Plan;
import frond.routing.judge.Judgement;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One scheme's measures, loads and tables.
 *
 * @param load by way
 * @param leftOut why a network that is drawn has no tables here
 */
record RoutingData(
    String scheme,
    long entries,
    int maxEntries,
    long rules,
    long groups,
    double meanStretch,
    double maxStretch,
    double busiest,
    @Nullable VerdictData verdict,
    boolean sampled,
    List<Double> load,
    @Nullable TablesData tables,
    @Nullable String leftOut) {

  static RoutingData of(Measured measured, Study study) {
    Plan plan = measured.plan();
    Judgement judgement = measured.judgement();
    boolean drawn = study.isDrawn();
    Optional<TablesData> tables =
        drawn ? TablesData.of(measured, study.directions()) : Optional.empty();
    return new RoutingData(
        plan.scheme(),
        plan.routes().entries(),
        plan.routes().maxEntries(),
        measured.rules(),
        plan.routes().groups(),
        judgement.stretch().mean(),
        judgement.stretch().max(),
        judgement.load().busiest(),
        measured.verification() == null ? null : VerdictData.of(plan, measured.verification()),
        judgement.sampled(),
        drawn ? study.directions().byWay(judgement.load().byChannel()::get) : List.of(),
        tables.orElse(null),
        drawn && tables.isEmpty()
            ? "The tables of %s are too large for a page; frond route and frond trace show them."
                .formatted(plan.scheme())
            : null);
  }
}
