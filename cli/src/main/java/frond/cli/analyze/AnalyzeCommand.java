package frond.cli.analyze;

import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Subcommand;
import frond.cli.options.PlanOptions;
import frond.emulator.analysis.Analysis;
import frond.plan.request.Scheme;
import frond.routing.scheme.Router;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code frond analyze}. */
@AutoService(Subcommand.class)
@Command(
    name = "analyze",
    description = {
      "Show each scheme's table size, provoke a deadlock, and cure it with buffer classes.",
      "With a list for --scheme, it shows those, and tries out the first.",
      "Exits 0 when the runs with classes deliver every packet."
    },
    footer = {"%nExamples:", "  frond analyze", "  frond analyze torus:6x6 --buffers node"})
public final class AnalyzeCommand implements Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "INPUT",
      description = PlanOptions.DESCRIPTION + " Default: abilene.")
  private String input = "abilene";

  @Mixin private PlanOptions planOptions = new PlanOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() {
    Optional<Set<Scheme>> listed = planOptions.listedSchemes();
    PlanOptions.Input loaded = planOptions.input(input, console);
    Router router =
        loaded
            .router()
            .orElseGet(
                () ->
                    new Router(
                        loaded.plan().topology(),
                        loaded.plan().request().routing(),
                        console.progress()));
    Analysis analysis =
        listed
            .map(schemes -> Analysis.of(loaded.plan(), router, schemes, console.progress()))
            .orElseGet(() -> Analysis.of(loaded.plan(), router, console.progress()));
    if (console.wantsJson()) {
      console.printJson(AnalysisJson.of(input, analysis));
    } else {
      new AnalysisText(analysis, console).print();
    }
    return Exit.findingUnless(analysis.safe());
  }
}
