package frond.cli.analyze;

import frond.cli.console.Console;
import frond.cli.console.Flags;
import frond.cli.console.Text;
import frond.cli.console.TextTable;
import frond.cli.emulate.KnotText;
import frond.emulator.analysis.Analysis;
import frond.emulator.analysis.DeadlockExperiment;
import frond.emulator.analysis.DeadlockExperiment.Trial;
import frond.emulator.result.Result;
import frond.emulator.traffic.FlowTraffic;
import frond.plan.Plan;
import frond.plan.verify.Verification;
import frond.routing.judge.Judgement;
import frond.topologies.model.Components;
import frond.topologies.model.Topology;
import frond.topologies.support.Spelling;

/** An analysis on one screen. */
final class AnalysisText {
  private final Analysis analysis;
  private final DeadlockExperiment experiment;
  private final Plan plan;
  private final Console console;

  AnalysisText(Analysis analysis, Console console) {
    this.analysis = analysis;
    this.console = console;
    experiment = analysis.experiment();
    plan = experiment.unprotected().plan();
  }

  void print() {
    printNetwork();
    console.println("");
    printTables();
    console.println("");
    printUnprotected();
    console.println("");
    printCures();
  }

  private void printNetwork() {
    Topology topology = plan.topology();
    int components = new Components(topology).count();
    console.println(
        Text.network(topology.name(), topology.nodeCount(), topology.workingLinkCount())
            + (components > 1 ? ", " + Text.count(components) + " disconnected components" : ""));
    analysis.cutOff().statement().ifPresent(console::println);
  }

  private void printTables() {
    boolean sampled = analysis.schemes().stream().anyMatch(row -> row.judgement().sampled());
    console.println(
        "Table sizes, the busiest link's load, and stretch by %s%s"
            .formatted(Spelling.of(plan.metric()), sampled ? " (of a sample of routes)" : ""));
    TextTable table =
        new TextTable(
            "scheme",
            "entries",
            "fullest",
            "groups",
            "busiest",
            "stretch",
            "worst",
            "valid",
            "optimal",
            "neighbourly",
            "linear");
    for (Analysis.Tables row : analysis.schemes()) {
      Judgement judgement = row.judgement();
      table.add(
          row.scheme(),
          Text.count(row.entries()),
          Text.count(row.maxEntries()),
          Text.count(row.groups()),
          Text.load(judgement.load().busiest()),
          Text.fixed(judgement.stretch().mean(), 3),
          Text.fixed(judgement.stretch().max(), 2),
          Text.yesOrNo(judgement.valid()),
          Text.yesOrNo(judgement.optimal()),
          Text.yesOrNo(judgement.neighbourly()),
          Text.yesOrNo(judgement.linear()));
    }
    console.print(table);
    analysis
        .refusals()
        .forEach(each -> console.println("  no " + each.scheme() + ": " + Flags.in(each.reason())));
  }

  private void printUnprotected() {
    Trial trial = experiment.unprotected();
    console.println(
        "One buffer class: %s routes, room for %s in each %s pool"
            .formatted(
                plan.scheme(),
                Text.count(experiment.bufferSize(), "packet"),
                Spelling.of(plan.buffers())));
    if (trial.verification().deadlockFree()) {
      console.println(
          "These routes cannot deadlock, even with one class: no buffers wait in a circle.");
    } else if (!trial.result().deadlocked()) {
      console.println(
          "%s can wait in a circle, but no traffic that was tried closed it."
              .formatted(Text.count(trial.verification().cycle().size(), "buffer")));
    }
    console.println(traffic() + ": " + fate(trial.result()));
    trial.result().knot().ifPresent(knot -> KnotText.print(console, knot, plan.topology()));
  }

  private String traffic() {
    if (experiment.traffic() instanceof FlowTraffic listed) {
      return listed.flows().isEmpty()
          ? "No two nodes are connected"
          : "%s of %s in all"
              .formatted(
                  Text.count(listed.flows().size(), "flow"), Text.count(listed.total(), "packet"));
    }
    return "Uniform traffic at full load";
  }

  private static String fate(Result result) {
    return "%s delivered, %s dropped, %s left in the network."
        .formatted(
            Text.count(result.delivered()),
            Text.count(result.dropped()),
            Text.count(result.inFlight()));
  }

  private void printCures() {
    console.println("The same routes and traffic, with buffer classes");
    TextTable table = new TextTable("--classes", "classes", "delivered", "the verifier says");
    for (Trial cure : analysis.cures()) {
      table.add(
          cure.plan().classes().name(),
          Text.count(cure.plan().laneCount()),
          Text.count(cure.result().delivered()) + " of " + Text.count(cure.result().injected()),
          verdict(cure.verification()));
    }
    console.print(table);
  }

  private static String verdict(Verification verification) {
    if (!verification.delivers()) {
      return "NO ROUTE for " + Text.count(verification.delivery().undelivered(), "pair");
    }
    String pair = verification.delivery().cutOff().pairs() > 0 ? "connected pair" : "pair";
    return verification.deadlockFree()
        ? "every " + pair + " is served; no deadlock"
        : "CAN DEADLOCK";
  }
}
