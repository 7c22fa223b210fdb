package frond.cli.policies;

import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Subcommand;
import frond.cli.console.TextTable;
import frond.protocols.deadlock.Comparison;
import frond.protocols.deadlock.Comparison.Row;
import frond.protocols.deadlock.Method;
import frond.protocols.deadlock.detection.Detection;
import frond.protocols.deadlock.workload.Workload;
import frond.protocols.deadlock.workload.Workloads;
import frond.topologies.support.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code frond policies}. */
@AutoService(Subcommand.class)
@Command(
    name = "policies",
    description = "Compare the ways to prevent, avoid and detect deadlock among processes.",
    footer = {"", "Example:", "  frond policies workload:transactions=100,resources=16"})
public final class PoliciesCommand implements Subcommand {
  private static final int MOST_RUNS = 100_000;

  private record Result(String input, int transactions, int runs, List<Row> policies) {}

  @Mixin private final Console console = new Console();

  @Parameters(
      arity = "0..1",
      paramLabel = "WORKLOAD",
      description =
          "A wait-for file, a script of timed requests, a bundled example, or"
              + " workload:NAME=NUMBER,... with transactions, sites, resources, locks, work, gap,"
              + " early, hot and seed (default: ${DEFAULT-VALUE}).")
  private String input = "workload";

  @Option(
      names = "--policies",
      split = ",",
      paramLabel = "NAME",
      description = "Compare only these: ${COMPLETION-CANDIDATES}.")
  private List<Method> chosen = new ArrayList<>();

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description = "Runs of each policy, with other delays (default: ${DEFAULT-VALUE}).")
  private int runs = 10;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "The first run's seed (default: ${DEFAULT-VALUE}).")
  private long seed = 1;

  @Option(
      names = "--period",
      paramLabel = "TICKS",
      description = "The period of reports to a coordinator (default: ${DEFAULT-VALUE}).")
  private int period = Detection.DEFAULT.period();

  @Option(
      names = "--fanout",
      paramLabel = "N",
      description = "The children of a controller in the hierarchy (default: ${DEFAULT-VALUE}).")
  private int fanout = Detection.DEFAULT.fanout();

  @Override
  public Integer call() {
    if (runs < 1 || runs > MOST_RUNS) {
      throw new BadInputException("--seeds must be from 1 to " + MOST_RUNS + ", not " + runs);
    }
    Detection options = new Detection(true, Detection.DEFAULT.reporting(), period, false, fanout);
    Workload workload = Workloads.load(input, console::note);
    List<Method> methods =
        chosen.isEmpty()
            ? Arrays.stream(Method.values()).filter(method -> method.canRun(workload)).toList()
            : chosen.stream().distinct().toList();
    List<Row> rows = Comparison.of(workload, methods, options, seed, runs, console.progress());
    if (console.wantsJson()) {
      console.printJson(new Result(input, workload.jobs().size(), runs, rows));
    } else {
      print(workload, rows);
    }
    return Exit.findingUnless(rows.stream().allMatch(row -> row.broken() == null));
  }

  private void print(Workload workload, List<Row> rows) {
    console.println(
        "%s: transactions %s, resources %s, sites %s, runs %s"
            .formatted(
                input,
                workload.jobs().size(),
                workload.resources().size(),
                workload.sites().size(),
                runs));
    TextTable table =
        new TextTable(
            "policy",
            "throughput",
            "rollbacks",
            "messages",
            "deadlocks",
            "detect",
            "phantoms",
            "retries",
            "slowest",
            "overtaken");
    for (Row row : rows) {
      table.add(
          row.policy(),
          decimal(row.throughput(), 2),
          decimal(row.rollbacks(), 1),
          decimal(row.messages(), 0),
          decimal(row.deadlocks(), 1),
          row.timeToDetect() == null ? "-" : decimal(row.timeToDetect(), 0),
          decimal(row.phantoms(), 2),
          row.mostRollbacks(),
          row.longestTime(),
          row.mostOvertaken());
    }
    console.print(table);
    console.println("Means per run. throughput: commits in 1000 ticks; detect: ticks to detect.");
    console.println("Starvation, as the worst of any transaction in any run:");
    console.println("  retries: its rollbacks; slowest: its ticks from start to commit;");
    console.println("  overtaken: the younger ones that committed before it.");
    for (Row row : rows) {
      if (row.broken() != null) {
        console.println("FAILED " + row.policy() + ": " + row.broken());
      }
    }
  }

  private static String decimal(double value, int places) {
    return String.format(Locale.ROOT, "%." + places + "f", value);
  }
}
