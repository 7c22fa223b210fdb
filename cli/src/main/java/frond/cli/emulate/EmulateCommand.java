package frond.cli.emulate;

import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Subcommand;
import frond.cli.emulate.ExperimentOptions.Experiment;
import frond.emulator.result.Result;
import frond.emulator.traffic.Traffic;
import frond.plan.Plan;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code frond emulate}. */
@AutoService(Subcommand.class)
@Command(
    name = "emulate",
    description =
        "Send packets through the plan's tables and finite buffers, and watch for deadlock.",
    footer = {
      "%nExamples:",
      "  frond emulate torus:8x8 --load 0.4",
      "  frond emulate fattree:8,4 --traffic shift --spread adaptive",
      "  frond emulate ring:9 --load 1 --classes none",
      "  frond emulate abilene --classes none --traffic provoke --save-flows flows.json",
      "  frond emulate ring:9 --controller 127.0.0.1:6653 --traffic provoke"
    })
public final class EmulateCommand implements Subcommand {
  @SuppressWarnings("NullAway.Init") // set by picocli
  @Spec
  private CommandSpec command;

  @Option(
      names = "--load",
      paramLabel = "X",
      converter = Converters.Load.class,
      description =
          "What each node offers, as a part of its own link (a host) or of a usual link. Default: 0.1.")
  private @Nullable Double load;

  @Mixin private ExperimentOptions experimentOptions = new ExperimentOptions();
  @Mixin private ControllerOptions controller = new ControllerOptions();
  @Mixin private OutputOptions outputs = new OutputOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() {
    try {
      return emulate();
    } finally {
      controller.disconnect();
    }
  }

  private int emulate() {
    experimentOptions.applyScenario(command);
    Experiment experiment = experimentOptions.experiment(command, controller, console);
    Plan plan = experiment.input().plan();
    Traffic traffic =
        experiment
            .offer()
            .atLoad()
            .apply(load == null ? OptionalDouble.empty() : OptionalDouble.of(load));
    outputs.check(traffic);
    Result result =
        outputs.record(
            plan.topology(),
            listener -> controller.run(plan, experiment.settings(), traffic, listener, console));
    outputs.write(result, traffic, experiment.offer().bufferSize(), plan.topology());
    if (!result.deadlocked()
        && result.measured().from() < experiment.settings().window().warmup().orElse(0)) {
      console.note("the traffic ended during the warm-up, so all of it is measured");
    }
    if (console.wantsJson()) {
      console.printJson(ResultJson.of(result, plan.topology()));
    } else {
      controller.printSummary(console);
      new ResultText(console, plan, result)
          .print(experiment.offer().name(), traffic, experiment.settings().spread());
    }
    return Exit.findingUnless(result.deliveredAll());
  }
}
