package frond.cli.web.data;

import frond.routing.judge.Judge;
import frond.topologies.model.Demands;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What load is made of, and how it counts towards the busiest link.
 *
 * @param weights by way; see {@link Judge#loadWeights}
 * @param demands null for one route between all endpoints, and empty if too many for a page
 */
record LoadData(String unit, List<Double> weights, @Nullable List<Demands.Demand> demands) {
  /** About 5 MB of JSON. */
  private static final int MOST_DEMANDS = 100_000;

  static LoadData of(Study study) {
    Demands demands = study.routing().demands();
    double[] weights = Judge.loadWeights(study.topology());
    List<Double> byWay =
        study.isDrawn() ? study.directions().byWay(channel -> weights[channel]) : List.of();
    if (demands == null) {
      return new LoadData("routes, one for each pair", byWay, null);
    }
    boolean fit = study.isDrawn() && demands.pairs().size() <= MOST_DEMANDS;
    return new LoadData("the unit of the demands", byWay, fit ? demands.pairs() : List.of());
  }
}
