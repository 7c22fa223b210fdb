package frond.benchmarks;

import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.request.ClassRequest;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Verifier;
import frond.routing.judge.Judge;
import frond.routing.planner.Planner;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.support.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Mean stretch with one class, against OpenSM's best loop-free tables on one lane. */
public final class OneClassStretch {
  private static final Path FABRICS = Measure.ROOT.resolve("../shared/data/fabrics");

  private OneClassStretch() {}

  public static void main(String[] args) throws IOException {
    bestOfOpenSm().forEach(OneClassStretch::measure);
  }

  /** For each fabric with one host a switch, which is all but the fat trees. */
  private static Map<String, Double> bestOfOpenSm() throws IOException {
    List<String> lines = Files.readAllLines(FABRICS.resolve("opensm.tsv"));
    List<String> columns = List.of(lines.get(0).split("\t", -1));
    Map<String, Double> best = new LinkedHashMap<>();
    for (String line : lines) {
      String[] row = line.split("\t", -1);
      if (row[columns.indexOf("loop_on_one_lane")].equals("no")
          && row[columns.indexOf("unreachable_pairs")].equals("0")
          && !row[0].startsWith("fattree")) {
        best.merge(row[0], Double.valueOf(row[columns.indexOf("mean_stretch")]), Math::min);
      }
    }
    return best;
  }

  private static void measure(String fabric, double openSm) {
    RoutingRequest routing = RoutingRequest.of(Scheme.COMPACT);
    String file = FABRICS.resolve(fabric + ".edges").toString();
    Routes shortest = Router.route(Topologies.get(file), routing, Progress.NONE);
    Plan plan =
        Planner.plan(shortest, routing, ClassRequest.DEFAULT.withMaxClasses(1), Progress.NONE);
    if (plan.classes().count() > 1 || !Verifier.verify(plan, Progress.NONE).passed()) {
      throw new IllegalStateException(fabric + " is not safe in one class");
    }
    double stretch = Judge.judge(plan, Progress.NONE).stretch().mean();
    // OpenSM's figures have four decimals.
    Measure.atMost(fabric + " mean stretch", Math.round(stretch * 1e4) / 1e4, openSm);
    System.out.printf(
        Locale.ROOT,
        "  %.4f with %,d entries, against %,d on shortest routes%n",
        stretch,
        plan.routes().entries(),
        shortest.entries());
  }
}
