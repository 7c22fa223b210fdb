package frond.cli.verify;

import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Reads;
import frond.cli.console.Subcommand;
import frond.cli.console.Text;
import frond.cli.options.ImportedTables;
import frond.cli.options.ImportedTables.InfiniBand;
import frond.cli.options.PlanOptions;
import frond.plan.Plan;
import frond.plan.TableSweep;
import frond.plan.verify.Dependency;
import frond.plan.verify.Verdict;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.foreign.opensm.MulticastGroup;
import frond.routing.planner.Cure;
import frond.topologies.support.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code frond verify}. */
@AutoService(Subcommand.class)
@Command(
    name = "verify",
    customSynopsis = {"frond verify [OPTIONS] INPUT", "   or: frond verify --merge FILE..."},
    description = "Prove that a plan delivers every packet and cannot deadlock, or show why not.",
    footer = {
      "%nExamples:",
      "  frond verify abilene",
      "  frond verify ring:9 --classes none",
      "  frond verify torus:4x4 --failures 1",
      "  frond verify fattree:8 --failures 2 --fail switches",
      "  frond verify ibnetdiscover.txt --tables opensm-lfts.dump",
      "  frond verify ibnetdiscover.txt --tables /var/tmp/ibdiagnet2"
    })
public final class VerifyCommand implements Subcommand {
  /** On larger networks, trying the cures takes many times as long as the check. */
  private static final long MOST_LOOKUPS_FOR_CURES = 100_000;

  @SuppressWarnings("NullAway.Init") // set by picocli
  @Spec
  private CommandSpec command;

  @Parameters(paramLabel = "INPUT", arity = "0..1", description = PlanOptions.DESCRIPTION)
  private @Nullable String input;

  @Mixin private FailureOptions failures = new FailureOptions();

  @Option(
      names = "--merge",
      arity = "1..*",
      paramLabel = "FILE",
      description = "Check nothing, but report on the shards' JSON as one check.")
  @Reads
  private List<Path> shardFiles = new ArrayList<>();

  @Option(
      names = "--cures",
      negatable = true,
      description = "Try the options that cure a cycle. Default: only on a small network.")
  private @Nullable Boolean triesCures;

  @Mixin private PlanOptions planOptions = new PlanOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() {
    if (!shardFiles.isEmpty()) {
      return merge();
    }
    if (input == null) {
      throw new MissingParameterException(
          command.commandLine(),
          command.positionalParameters().get(0),
          "Missing required parameter: 'INPUT'");
    }
    Findings findings =
        findings(planOptions.inputToVerify(input, failures::requireWithinLimit, console));
    if (!console.wantsJson()) {
      new FindingsText(findings, console).print(input);
    } else {
      console.printJson(FindingsJson.of(findings));
      if (findings.verification().verdict() instanceof Verdict.DeadlockFree free
          && free.size() > FindingsJson.LONGEST_ORDER) {
        console.note(
            "the order is left out, since it has more than %s buffers"
                .formatted(Text.count(FindingsJson.LONGEST_ORDER)));
      }
    }
    return Exit.findingUnless(findings.passed());
  }

  private int merge() {
    boolean alone =
        command.commandLine().getParseResult().matchedArgs().stream()
            .allMatch(
                arg ->
                    arg instanceof OptionSpec option
                        && Set.of("--merge", "--json").contains(option.longestName()));
    if (!alone) {
      throw new BadInputException("--merge takes only files and --json");
    }
    MergedShards merged = new MergedShards(shardFiles);
    merged.print(console);
    return Exit.findingUnless(merged.passed());
  }

  private Findings findings(PlanOptions.Input loaded) {
    Plan plan = loaded.plan();
    failures.requireWithinLimit(plan.topology()); // a plan file's was not seen before
    Optional<InfiniBand> subnet = loaded.imported().flatMap(ImportedTables::infiniBand);
    List<Dependency> multicast =
        MulticastGroup.dependencies(subnet.map(InfiniBand::groups).orElse(List.of()), plan);
    Verification verification = Verifier.verify(plan, multicast, console.progress());
    return new Findings(
        plan,
        verification,
        loaded.altersImport(),
        subnet.map(
            each ->
                SubnetFindings.of(each, plan, verification, triesCures(plan), console.progress())),
        subnet.isPresent() ? Optional.empty() : cures(loaded, verification),
        failures.check(plan, console.progress()));
  }

  private boolean triesCures(Plan plan) {
    return Objects.requireNonNullElse(
        triesCures, TableSweep.lookups(plan.topology()) <= MOST_LOOKUPS_FOR_CURES);
  }

  private Optional<List<Cure>> cures(PlanOptions.Input loaded, Verification verification) {
    Plan plan = loaded.plan();
    if (verification.deadlockFree() || !triesCures(plan)) {
      return Optional.empty();
    }
    return Optional.of(
        Cure.find(
            plan, classes -> loaded.withClasses(classes, console.progress()), console.progress()));
  }
}
