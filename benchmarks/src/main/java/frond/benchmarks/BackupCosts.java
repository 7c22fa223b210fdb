package frond.benchmarks;

import frond.plan.Backups;
import frond.plan.Plan;
import frond.plan.request.ClassRequest;
import frond.plan.request.Protection;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Verifier;
import frond.routing.planner.Planner;
import frond.routing.protect.BackupStretch;
import frond.topologies.Topologies;
import frond.topologies.support.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What backups for every link cost a scheme's plans, in classes, entries, stretch and proof. */
public final class BackupCosts {
  private static final List<String> SHAPES =
      List.of("ring:64", "torus:8x8", "torus:16x16", "fattree:8,4", "fattree:16", "fattree:16,8");

  private BackupCosts() {}

  public static void main(String[] args) throws IOException {
    Scheme scheme =
        args.length == 0 ? Scheme.COMPACT : Scheme.valueOf(args[0].toUpperCase(Locale.ROOT));
    for (String shape : SHAPES) {
      measureShape(proved(shape, scheme));
    }
    try (Stream<Path> files =
        Files.list(Measure.ROOT.resolve("../shared/data/topologies/zoo-gml"))) {
      measureZoo(files.map(file -> proved(file.toString(), scheme)).toList());
    }
  }

  private static Plan proved(String network, Scheme scheme) {
    ClassRequest classes = ClassRequest.DEFAULT.withProtection(Protection.LINKS);
    Plan plan =
        Planner.plan(Topologies.get(network), RoutingRequest.of(scheme), classes, Progress.NONE);
    if (!Verifier.verify(plan, Progress.NONE).passed()) {
      throw new IllegalStateException(network + " is not protected");
    }
    return plan;
  }

  private static void measureShape(Plan plan) {
    BackupStretch stretch = BackupStretch.of(plan, plan.metric());
    System.out.printf(
        Locale.ROOT,
        "%s: %d + %d classes, %d tags, %,d + %,d entries, stretch %.2f, at worst %.2f%n",
        plan.topology().name(),
        plan.classes().count(),
        addedClasses(plan),
        plan.tagCount(),
        plan.routes().entries(),
        plan.backups().entries(),
        stretch.mean(),
        stretch.max());
    Measure.atMost("  more classes", addedClasses(plan), 1);
    Plan bare = plan.withBackups(Backups.NONE);
    double[] seconds =
        Measure.bestSeconds(
            5,
            () -> Verifier.verify(bare, Progress.NONE),
            () -> Verifier.verify(plan, Progress.NONE));
    Measure.atMost(
        "  time to prove all %d links, over the intact plan's"
            .formatted(plan.topology().linkCount()),
        seconds[1] / seconds[0],
        60);
  }

  private static void measureZoo(List<Plan> plans) {
    Map<Integer, Long> networksByAdded =
        plans.stream()
            .collect(
                Collectors.groupingBy(
                    BackupCosts::addedClasses, TreeMap::new, Collectors.counting()));
    System.out.printf(
        Locale.ROOT,
        "Zoo: %,d + %,d entries; networks by classes added: %s; mean stretch %.2f%n",
        plans.stream().mapToLong(plan -> plan.routes().entries()).sum(),
        plans.stream().mapToLong(plan -> plan.backups().entries()).sum(),
        networksByAdded,
        plans.stream()
            .filter(plan -> plan.backups().entries() > 0)
            .mapToDouble(plan -> BackupStretch.of(plan, plan.metric()).mean())
            .average()
            .orElseThrow());
    Measure.atMost("  most classes added", most(plans, BackupCosts::addedClasses), 1);
    Measure.atMost("  most tags", most(plans, Plan::tagCount), 8);
    Measure.atMost(
        "  most entries, over those without backups",
        most(
            plans,
            plan ->
                1
                    + (double) plan.backups().entries()
                        / Math.max(1.0, (double) plan.routes().entries())),
        3);
  }

  private static int addedClasses(Plan plan) {
    return plan.laneCount() - plan.classes().count();
  }

  private static double most(List<Plan> plans, ToDoubleFunction<Plan> figure) {
    return plans.stream().mapToDouble(figure).max().orElseThrow();
  }
}
