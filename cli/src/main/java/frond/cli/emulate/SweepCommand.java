package frond.cli.emulate;

import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Reads;
import frond.cli.console.Subcommand;
import frond.cli.console.Text;
import frond.cli.console.Writes;
import frond.cli.emulate.ExperimentOptions.Experiment;
import frond.emulator.sweep.Curve;
import frond.emulator.sweep.Journal;
import frond.emulator.sweep.Sweep;
import frond.emulator.sweep.Sweep.Shard;
import frond.emulator.sweep.Sweep.Variant;
import frond.emulator.sweep.SweepFiles;
import frond.emulator.sweep.SweepRun;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;
import frond.topologies.text.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code frond sweep}. */
@AutoService(Subcommand.class)
@Command(
    name = "sweep",
    preprocessor = GridOptions.Plurals.class,
    customSynopsis = {"frond sweep [OPTIONS] INPUT", "   or: frond sweep --merge FILE..."},
    description = "Emulate over loads, schemes, classes and seeds, and find the saturation point.",
    footer = {
      "%nExamples:",
      "  frond sweep mesh:8x8 --loads 0.1:0.5:0.05 --seeds 5",
      "  frond sweep torus:8x8 --classes fewest,structured --shard 1/4 -o part1.jsonl",
      "  frond sweep --merge part*.jsonl"
    })
public final class SweepCommand implements Subcommand {
  private static final Set<String> MERGE_OPTIONS =
      Set.of("--merge", "--json", "--summary", "--csv");

  @SuppressWarnings("NullAway.Init") // set by picocli
  @Spec
  private CommandSpec command;

  @Mixin private GridOptions grid = new GridOptions();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Add each run to this file as it finishes, and skip the runs that it has.")
  @Writes(appending = true)
  private @Nullable Path journalFile;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      converter = ShardConverter.class,
      description = "Do only part I of N; count from 1 or from 0.")
  private Shard shard = Shard.WHOLE;

  @Option(
      names = "--merge",
      arity = "1..*",
      paramLabel = "FILE",
      description = "Run nothing, but report on the shards' files as one sweep.")
  @Reads
  private List<Path> shardFiles = new ArrayList<>();

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--csv", paramLabel = "FILE", description = "Write a row of CSV for each run.")
  @Writes
  private @Nullable Path csv;

  @Option(
      names = "--summary",
      description = "With --json: a line for each curve, with its intervals, not for each run.")
  private boolean summary;

  @Mixin private ExperimentOptions experimentOptions = new ExperimentOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() {

    List<SweepRun> runs = new ArrayList<>();
    Consumer<SweepRun> each =
        run -> {
          runs.add(run);
          if (console.wantsJson() && !summary) {
            console.printJson(run);
            console.flush();
          }
        };
    if (shardFiles.isEmpty()) {
      run(each);
    } else {
      merge().forEach(each);
    }
    if (csv != null) {
      RecordCsv.write(csv, runs);
    }
    if (!console.wantsJson()) {
      CurveText.print(console, runs);
    } else if (summary) {
      Curve.of(runs).forEach(console::printJson);
    }
    return Exit.findingUnless(runs.stream().allMatch(run -> run.summary().deliveredAll()));
  }

  private List<SweepRun> merge() {
    boolean alone =
        command.commandLine().getParseResult().matchedArgs().stream()
            .allMatch(
                arg ->
                    arg instanceof OptionSpec option
                        && MERGE_OPTIONS.contains(option.longestName()));
    if (!alone) {
      throw new BadInputException("--merge takes only files, --json, --summary and --csv");
    }
    return SweepFiles.merge(shardFiles.stream().map(Source::of).toList());
  }

  private void run(Consumer<SweepRun> each) {
    if (threads < 1) {
      throw new BadInputException("--threads must be at least 1, not " + threads);
    }
    experimentOptions.applyScenario(command);
    List<Long> seeds = grid.seeds(experimentOptions.seed());
    List<Variant> variants = new ArrayList<>();
    grid.forEachPlan(
        command, () -> variants.add(variant(experimentOptions.experiment(command, console))));
    Sweep sweep = new Sweep(variants, grid.loads(), seeds);
    if (journalFile == null) {
      sweep.run(shard, threads, Sweep.Store.NONE, console.progress(), each);
      return;
    }
    try (Journal journal = new Journal(journalFile, sweep.fingerprint())) {
      if (journal.size() > 0) {
        console.note(
            journalFile + ": resuming after " + Text.count(journal.size(), "finished run"));
      }
      sweep.run(shard, threads, journal, console.progress(), each);
    }
  }

  private static Variant variant(Experiment experiment) {
    return new Variant(
        experiment.input().plan(),
        Spelling.of(experiment.input().plan().request().classes().scheme()),
        experiment.settings(),
        load -> experiment.offer().atLoad().apply(OptionalDouble.of(load)),
        experiment.offer().key());
  }
}
