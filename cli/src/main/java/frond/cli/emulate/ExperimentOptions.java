package frond.cli.emulate;

import frond.cli.console.Console;
import frond.cli.console.Reads;
import frond.cli.options.PlanOptions;
import frond.emulator.Settings;
import frond.emulator.Settings.Window;
import frond.emulator.engine.Recovery;
import frond.emulator.failure.Failures;
import frond.emulator.failure.Incident;
import frond.emulator.file.Scenario;
import frond.emulator.hardware.Spread;
import frond.topologies.support.BadInputException;
import frond.topologies.support.FileGuard;
import frond.topologies.text.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** All that emulate and sweep share: the plan, the hardware, the traffic and the scenario. */
final class ExperimentOptions {
  /** What the options come to. */
  record Experiment(PlanOptions.Input input, Settings settings, Offer offer) {}

  @Parameters(arity = "0..1", paramLabel = "INPUT", description = PlanOptions.DESCRIPTION)
  private @Nullable String input;

  @Option(
      names = "--scenario",
      paramLabel = "FILE",
      description = "A JSON file with the input, any of these options, and timed failures.")
  @Reads
  private @Nullable Path scenarioFile;

  @Option(names = "--seed", paramLabel = "S", description = "Seeds the traffic. Default: 1.")
  private long seed = Settings.DEFAULT.seed();

  @Option(
      names = "--spread",
      paramLabel = "HOW",
      description =
          "How a switch picks among several ports: flow (a hash, the default), packet (in turn)"
              + " or adaptive (the least loaded).")
  private Spread spread = Settings.DEFAULT.spread();

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      converter = Converters.Duration.class,
      description = "Inject until this time, as in 10ms, instead of a number of packets.")
  private @Nullable Long duration;

  @Option(
      names = "--warmup",
      paramLabel = "TIME",
      converter = Converters.Duration.class,
      description = "Measure from this time on. Default: after a tenth of the traffic.")
  private @Nullable Long warmup;

  @Option(
      names = "--recovery",
      paramLabel = "METHOD",
      description = "Break deadlocks by dropping packets: probes or watchdog.")
  private Recovery.@Nullable Method recovery;

  @Option(
      names = "--recovery-timeout",
      paramLabel = "TIME",
      converter = Converters.Duration.class,
      description = "How long a buffer stands still before recovery acts.")
  private @Nullable Long recoveryTimeout;

  @Option(
      names = "--reroute-after",
      paramLabel = "TIME",
      converter = Converters.Duration.class,
      description = "Install new tables this long after each event of a scenario. Default: never.")
  private @Nullable Long rerouteAfter;

  @Mixin private TrafficOptions trafficOptions = new TrafficOptions();
  @Mixin private HardwareOptions hardwareOptions = new HardwareOptions();
  @Mixin private PlanOptions planOptions = new PlanOptions();

  private @Nullable Scenario scenario;

  /** Reads the scenario, if there is one, into the command's options. Call it before all else. */
  void applyScenario(CommandSpec command) {
    if (scenarioFile != null) {
      scenario = Scenario.read(Source.of(scenarioFile));
      scenario.settings().forEach(new ScenarioSettings(command, scenarioFile)::apply);
    }
  }

  long seed() {
    return seed;
  }

  Experiment experiment(CommandSpec command, Console console) {
    return experiment(command, new ControllerOptions(), console);
  }

  Experiment experiment(CommandSpec command, ControllerOptions controller, Console console) {
    if (input == null) {
      throw new BadInputException(
          "%s needs an INPUT, such as torus:8x8, or a --scenario that names one"
              .formatted(command.name()));
    }
    if (controller.given() && spread != Spread.FLOW) {
      throw new BadInputException("a controller's switches hash flows, and take no other --spread");
    }
    // What can be refused without the plan is, since planning may take long.
    trafficOptions.flowFile().ifPresent(FileGuard::reading);
    Settings settings =
        new Settings(
            hardwareOptions.hardware(),
            spread,
            seed,
            new Window(optional(warmup), optional(duration)),
            Failures.NONE,
            recovery());
    PlanOptions.Input planned =
        controller.given()
            ? controller.connect(
                planOptions.unrouted(input, console),
                settings.hardware(),
                trafficOptions.provokes(),
                console)
            : planOptions.input(input, console);
    settings = settings.with(failures(planned));
    String usual = command.findOption("--demands").getValue() == null ? "uniform" : "demands";
    Offer offer = trafficOptions.offer(planned, settings, usual, console);
    if (offer.bufferSize().isPresent() && settings.hardware().bufferSizes().isEmpty()) {
      settings = settings.with(settings.hardware().withBufferSizes(offer.bufferSize().getAsInt()));
    }
    return new Experiment(planned, settings, offer);
  }

  private Optional<Recovery> recovery() {
    if (recovery == null && recoveryTimeout != null) {
      throw new BadInputException("--recovery-timeout needs --recovery");
    }
    return Optional.ofNullable(recovery)
        .map(method -> new Recovery(method, optional(recoveryTimeout)));
  }

  private Failures failures(PlanOptions.Input planned) {
    List<Incident> incidents =
        scenario == null ? List.of() : scenario.incidents(planned.plan().topology());
    if (rerouteAfter != null && scenario == null) {
      throw new BadInputException("--reroute-after needs a --scenario with events");
    }
    return new Failures(incidents, optional(rerouteAfter));
  }

  private static OptionalLong optional(@Nullable Long value) {
    return value == null ? OptionalLong.empty() : OptionalLong.of(value);
  }
}
