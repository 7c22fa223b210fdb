package frond.cli.plan;

import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Subcommand;
import frond.cli.console.Text;
import frond.cli.console.Writes;
import frond.cli.options.PlanOptions;
import frond.cli.verify.BackupsText;
import frond.plan.Plan;
import frond.plan.file.PlanFile;
import frond.plan.request.ClassScheme;
import frond.plan.request.Scheme;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.judge.Judge;
import frond.routing.judge.Judgement;
import frond.routing.scheme.Router;
import frond.topologies.model.Topology;
import frond.topologies.support.Spelling;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code frond route}. */
@AutoService(Subcommand.class)
@Command(
    name = "route",
    description =
        "Make a plan: labels, tables and buffer classes. Verify it, then show or save it.",
    footer = {
      "%nExamples:",
      "  frond route abilene --scheme ils --root Seattle --node Denver",
      "  frond route torus:8x8 -o torus.plan.json"
    })
public final class RouteCommand implements Subcommand {
  private static final int MOST_TABLES_UNASKED = 100;

  @Parameters(paramLabel = "INPUT", description = PlanOptions.DESCRIPTION)
  private String input = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Save the plan, for trace, verify and emulate to read.")
  @Writes
  private @Nullable Path output;

  @Option(
      names = "--node",
      paramLabel = "NODE",
      description = "Show only this node's table; may be repeated.")
  private List<String> nodeNames = new ArrayList<>();

  @Mixin private PlanOptions planOptions = new PlanOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() throws IOException {
    PlanOptions.Input loaded = planOptions.input(input, console);
    Plan plan = loaded.plan();
    int[] shown = nodesToShow(plan.topology());
    Verification verification = Verifier.verify(plan, console.progress());
    boolean deadlockFree = verification.deadlockFree() && verification.backups().cyclic().isEmpty();
    boolean delivers = verification.delivers() && verification.backups().unserved().isEmpty();
    boolean unprotectedOnPurpose = loaded.plan().request().classes().scheme() == ClassScheme.NONE;
    if (!delivers || (!deadlockFree && !unprotectedOnPurpose)) {
      console.note(input + ": the plan fails its proof, so it is not written; run frond verify");
      return Exit.FINDING;
    }
    if (output != null) {
      PlanFile.write(plan, output);
    }
    if (console.wantsJson()) {
      PlanFile.writeLine(plan, console.out());
      verification.delivery().cutOff().statement().ifPresent(console::note);
    } else {
      NodeTables tables = new NodeTables(plan, console);
      IntStream.of(shown).forEach(tables::print);
      printSummary(plan, verification, shown.length);
    }
    loaded.router().ifPresent(router -> printDistances(router, plan));
    planOptions.printStages(console);
    if (!deadlockFree) {
      console.note("without buffer classes this plan can deadlock; frond verify shows how");
    }
    return Exit.OK;
  }

  /** Tells what a scheme's shortest routes rest on; beside JSON, on standard error. */
  private void printDistances(Router router, Plan plan) {
    Scheme scheme = router.request().scheme();
    if (scheme.takesRoot()) {
      return;
    }
    String line =
        router
            .distances()
            .work()
            .map(work -> "Distances by " + work + ".")
            .orElse(
                "No distances: the network is too large for Chandy-Misra, and its shape gives the ports.");
    if (!plan.routes().equals(router.routes(scheme))) {
      line += " A central search then changed some routes, for fewer classes.";
    }
    if (console.wantsJson()) {
      console.note(line);
    } else {
      console.println(line);
    }
  }

  private int[] nodesToShow(Topology topology) {
    if (!nodeNames.isEmpty() || output != null) {
      return nodeNames.stream().mapToInt(topology::requireNode).toArray();
    }
    return IntStream.range(0, Math.min(topology.nodeCount(), MOST_TABLES_UNASKED)).toArray();
  }

  private void printLoad(Plan plan, Judgement.Load load) {
    Topology topology = plan.topology();
    if (load.busiestChannel() >= 0) {
      console.println(
          "Busiest link: %s %s, from %s to %s. Groups of ports: %s."
              .formatted(
                  Text.load(load.busiest()),
                  plan.request().routing().demands() != null
                      ? "of the demands"
                      : load.busiest() == 1 ? "route" : "routes",
                  topology.nodeName(topology.tail(load.busiestChannel())),
                  topology.nodeName(topology.head(load.busiestChannel())),
                  Text.count(plan.routes().groups())));
    }
  }

  private void printSummary(Plan plan, Verification verification, int tablesShown) {
    int tablesHidden = plan.topology().nodeCount() - tablesShown;
    if (tablesHidden > 0 && nodeNames.isEmpty() && output == null) {
      console.println(
          "%s more tables: name one with --node, or save all with -o."
              .formatted(Text.count(tablesHidden)));
      console.println("");
    }
    Judgement judgement = Judge.judge(plan, console.progress());
    console.println(
        "%s, %s by %s: %s, at most %s at a node; stretch %s on average, %s at worst%s"
            .formatted(
                plan.topology().name(),
                plan.scheme(),
                Spelling.of(plan.metric()),
                Text.count(plan.routes().entries(), "entry"),
                Text.count(plan.routes().maxEntries()),
                Text.fixed(judgement.stretch().mean(), 3),
                Text.fixed(judgement.stretch().max(), 2),
                judgement.sampled() ? " (of a sample of routes)" : ""));
    console.print(Properties.of(plan, judgement));
    printLoad(plan, judgement.load());
    console.println(
        "Verified: delivers %s%s, and %s with %s in each %s pool."
            .formatted(
                Text.count(verification.delivery().pairs(), "pair"),
                plan.routes().groups() > 0 ? " by every choice of port" : "",
                verification.deadlockFree() ? "cannot deadlock" : "CAN DEADLOCK",
                Text.count(plan.laneCount(), "buffer class"),
                Spelling.of(plan.buffers())));
    verification.delivery().cutOff().statement().ifPresent(console::println);
    if (plan.isProtected()) {
      new BackupsText(plan, verification, console).printSummary();
    }
    if (output != null) {
      console.println("Saved to " + output);
    }
  }
}
