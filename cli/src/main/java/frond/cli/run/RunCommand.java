package frond.cli.run;

import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Reads;
import frond.cli.console.Subcommand;
import frond.cli.console.Text;
import frond.cli.options.TopologyOptions;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Input;
import frond.protocols.check.Checker;
import frond.protocols.check.Environment;
import frond.protocols.check.Outcome;
import frond.protocols.check.Survey;
import frond.protocols.check.TraceFile;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Stack;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs a distributed algorithm under one schedule, many or all. */
@AutoService(Subcommand.class)
@Command(
    name = "run",
    preprocessor = RunCommand.AddAlgorithmOptions.class,
    description = "Run a distributed algorithm, and check its properties under hostile schedules.",
    footer = {
      "%n'frond run NAME --help' adds that algorithm's own options. Examples:",
      "  frond run chang-roberts ring:5 --log --svg election.svg",
      "  frond run bully abilene --crash random --recover --seeds 1000",
      "  frond run chandy-misra ring:3 --misprint no-ack --exhaustive --trace bug.json",
      "  frond run --replay bug.json"
    })
public final class RunCommand implements Subcommand {
  private static final long DEFAULT_MOST_STATES = 500_000;

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "ALGORITHM",
      description = "A name from --list, or a .java file with an algorithm of your own.")
  private @Nullable String algorithmName;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "INPUT",
      description = "A topology or, for deadlock among processes, waits, a script or a workload.")
  private @Nullable String inputText;

  @Option(names = "--list", description = "List the algorithms.")
  private boolean list;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Fixes the workload, the delays and the faults (default: ${DEFAULT-VALUE}).")
  private long seed = 1;

  @Option(names = "--seeds", paramLabel = "N", description = "Check N seeds, from --seed on.")
  private @Nullable Long seeds;

  @Option(names = "--exhaustive", description = "Check every order of events; for small cases.")
  private boolean exhaustive;

  @Option(
      names = "--max-states",
      paramLabel = "N",
      description = "Where --exhaustive gives up (default: ${DEFAULT-VALUE}).")
  private long mostStates = DEFAULT_MOST_STATES;

  @Option(names = "--replay", paramLabel = "FILE", description = "Take a --trace again.")
  @Reads
  private @Nullable Path replay;

  @Mixin private FaultOptions faults = new FaultOptions();
  @Mixin private RunOutput output = new RunOutput();
  @Mixin private TopologyOptions topologyOptions = new TopologyOptions();
  @Mixin private Console console = new Console();

  @SuppressWarnings("NullAway.Init") // set by picocli
  @Spec
  private CommandSpec command;

  private final AlgorithmChoice choice = new AlgorithmChoice();

  /** Runs before parsing, since which options there are depends on the algorithm. */
  static final class AddAlgorithmOptions implements IParameterPreprocessor {
    @Override
    public boolean preprocess(
        Stack<String> stack, CommandSpec spec, ArgSpec argument, Map<String, Object> info) {
      List<String> arguments = new ArrayList<>(stack);
      Collections.reverse(arguments);
      try {
        ((RunCommand) spec.userObject()).choice.prepare(arguments, spec);
      } catch (BadInputException e) {
        throw new ParameterException(spec.commandLine(), e.getMessage(), e);
      }
      return false;
    }
  }

  @Override
  public Integer call() {
    if (list) {
      AlgorithmList.print(choice.builtIn(), console);
      return Exit.OK;
    }
    if (Stream.of(seeds != null, exhaustive, replay != null).filter(given -> given).count() > 1) {
      throw new BadInputException("give only one of --seeds, --exhaustive and --replay");
    }
    if ((seeds != null && seeds < 1) || mostStates < 1) {
      throw new BadInputException("--seeds and --max-states must be at least 1");
    }
    Findings findings = replay == null ? check() : replay(replay);
    output.show(findings, console);
    if (findings.search() != null && findings.gaveUp()) {
      console.note(
          "gave up after %s; try a smaller case, a larger --max-states, or --seeds"
              .formatted(Text.count(findings.search().survey().tried(), "state")));
      return Exit.BAD_INPUT;
    }
    return Exit.findingUnless(findings.allIsWell());
  }

  private Findings check() {
    if (algorithmName == null) {
      throw new BadInputException("name an algorithm; 'frond run --list' names all");
    }
    Algorithm algorithm = choice.forArgument(algorithmName);
    Job job =
        new Job(
            algorithm,
            Objects.requireNonNullElse(inputText, algorithm.sampleInput()),
            topologyOptions.readOptions(),
            AlgorithmChoice.optionValues(algorithm, command),
            faults.environmentFor(algorithm));
    Input input = inputOf(job);
    Checker checker = checkerFor(job, input);
    int steps = output.stepsWanted(console);
    if (seeds == null && !exhaustive) {
      Outcome run = checker.run(seed, steps);
      return new Findings(
          job, run, run.passed() ? run : checker.shrink(run), input.leftOut(), null);
    }
    Survey survey =
        seeds == null
            ? checker.exhaust(seed, mostStates, console.progress())
            : checker.trySeeds(seed, seeds, console.progress());
    Outcome run = survey.failure().orElseGet(() -> checker.run(seed, steps));
    return new Findings(job, run, run, input.leftOut(), new Findings.Search(exhaustive, survey));
  }

  /** What the command line gives takes the place of what the file says. */
  private Findings replay(Path file) {
    TraceFile trace = TraceFile.read(file);
    Algorithm algorithm =
        algorithmName == null ? builtInOf(trace, file) : choice.forArgument(algorithmName);
    Map<String, String> options = new TreeMap<>(trace.options());
    options.putAll(AlgorithmChoice.optionValues(algorithm, command));
    ReadOptions given = topologyOptions.readOptions();
    Job job =
        new Job(
            algorithm,
            Objects.requireNonNullElse(inputText, trace.input()),
            new ReadOptions(
                trace.directed() || given.directed(),
                false,
                given.hosts() > 0 ? given.hosts() : trace.hosts()),
            options,
            new Environment(trace.conditions(), List.of(), faults.budget()));
    Input input = inputOf(job);
    Outcome run = checkerFor(job, input).replay(trace.seed(), trace.steps(), file);
    return new Findings(job, run, run, input.leftOut(), null);
  }

  private Algorithm builtInOf(TraceFile trace, Path file) {
    return choice
        .find(trace.algorithm())
        .orElseThrow(
            () ->
                BadInputException.in(
                    file,
                    "'%s' is not built in; name its .java file before --replay"
                        .formatted(trace.algorithm())));
  }

  private Input inputOf(Job job) {
    return new Input(job.input(), job.reading(), job.options(), console::note);
  }

  private Checker checkerFor(Job job, Input input) {
    Checker checker = new Checker(job.algorithm(), job.algorithm().read(input), job.environment());
    return output.wantsExplanations() ? checker.explaining() : checker;
  }
}
