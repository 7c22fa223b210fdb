package frond.cli.verify;

import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Exit;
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
import frond.routing.planner.FailureCheck;
import frond.topologies.support.BadInputException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code frond verify}. */
@AutoService(Subcommand.class)
@Command(
    name = "verify",
    description = "Prove that a plan delivers every packet and cannot deadlock, or show why not.",
    footer = {
      "%nExamples:",
      "  frond verify abilene",
      "  frond verify ring:9 --classes none",
      "  frond verify torus:4x4 --failures 1",
      "  frond verify ibnetdiscover.txt --tables opensm-lfts.dump",
      "  frond verify ibnetdiscover.txt --tables /var/tmp/ibdiagnet2"
    })
public final class VerifyCommand implements Subcommand {
  /** On larger networks, trying the cures takes many times as long as the check. */
  private static final long MOST_LOOKUPS_FOR_CURES = 100_000;

  @Parameters(paramLabel = "INPUT", description = PlanOptions.DESCRIPTION)
  private String input = "";

  @Option(
      names = "--failures",
      paramLabel = "N",
      description =
          "1: also check the rerouted tables after each single link failure, and the changeover"
              + " to them. Default: 0.")
  private int failures;

  @Option(
      names = "--cures",
      negatable = true,
      description = "Try the options that cure a cycle. Default: only on a small network.")
  private @Nullable Boolean triesCures;

  @Mixin private PlanOptions planOptions = new PlanOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() {
    if (failures != 0 && failures != 1) {
      throw new BadInputException("--failures must be 0 or 1, not " + failures);
    }
    Findings findings = findings(planOptions.inputToVerify(input, console));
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

  private Findings findings(PlanOptions.Input loaded) {
    Plan plan = loaded.plan();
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
        failures(loaded));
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

  private Optional<List<FailureCheck.Outcome>> failures(PlanOptions.Input loaded) {
    return failures == 0
        ? Optional.empty()
        : Optional.of(FailureCheck.ofEachLink(loaded.plan(), console.progress()));
  }
}
