package frond.cli.verify;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.cli.console.TextTable;
import frond.cli.options.ClassOptions;
import frond.plan.Plan;
import frond.plan.Turns;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.verify.Delivery;
import frond.plan.verify.Verification;
import frond.routing.planner.Cure;
import frond.topologies.infiniband.Address;
import frond.topologies.model.Topology;
import java.util.List;

/** What {@code frond verify} found, for a person. */
final class FindingsText {
  private final Findings findings;
  private final Plan plan;
  private final Topology topology;
  private final Verification verification;
  private final Console console;

  FindingsText(Findings findings, Console console) {
    this.findings = findings;
    this.console = console;
    plan = findings.plan();
    topology = plan.topology();
    verification = findings.verification();
  }

  void print(String input) {
    printScope(input);
    printDelivery();
    if (verification.deadlockFree()) {
      console.println(
          "Deadlock: impossible%s%s. Packets take buffers in one fixed order, which --json lists."
              .formatted(
                  plan.isProtected() ? " while all links are up" : "",
                  findings.classesAdded()
                      ? " only with these classes, which the tables lack"
                      : ""));
    } else {
      console.println(
          "Deadlock: POSSIBLE%s. Each of these %s can wait for the next, and the last for the first:"
              .formatted(
                  findings.subnet().map(SubnetFindings::condition).orElse(""),
                  Text.count(verification.cycle().size(), "buffer")));
      CycleTable.print(console, verification.cycle(), topology);
      if (verification.cycle().stream().allMatch(wait -> wait.group() == null)) {
        console.println(
            "To see it happen, give the same input to frond emulate --traffic provoke.");
      }
      findings
          .subnet()
          .ifPresentOrElse(
              subnet -> subnet.printAdvice(console),
              () -> findings.cures().ifPresentOrElse(this::printCures, this::printUntriedCures));
    }
    if (plan.isProtected()) {
      BackupsText backups = new BackupsText(plan, verification, console);
      backups.printSummary();
      backups.printEvidence();
    }
    findings
        .failures()
        .ifPresent(
            failures ->
                new FailuresText(
                        failures.coverage(),
                        failures.json(),
                        verification.delivery().cutOff().pairs())
                    .print(console, () -> failures.printEvidence(console)));
    if ((findings.failures().isPresent() || plan.isProtected()) && findings.subnet().isPresent()) {
      console.println("These repairs are frond's, of unicast alone; OpenSM would make its own.");
    }
  }

  private void printScope(String input) {
    console.println("%s: %s tables".formatted(input, plan.scheme()));
    console.println(
        "Buffers:  %s, with %s%s."
            .formatted(
                plan.buffers() == BufferModel.LINK
                    ? "a pool for each incoming link"
                    : "one pool in each switch",
                Text.count(plan.laneCount(), "class"),
                plan.classes() instanceof Turns turns && !turns.turns().isEmpty()
                    ? " and " + Text.count(turns.turns().size(), "turn rule")
                    : ""));
    console.println(
        "Traffic:  %s, %s."
            .formatted(
                topology.hasHosts()
                    ? "from host to host (none from or to a switch%s)"
                        .formatted(hasAggregationNodes() ? " or an aggregation node" : "")
                    : "from every node to every other",
                Text.count(verification.delivery().pairs(), "connected pair")));
    if (plan.routes().groups() > 0) {
      console.println(
          "Choices:  every port of %s, so the verdict holds for any hash, spraying or adaptive pick."
              .formatted(Text.count(plan.routes().groups(), "group")));
    }
    verification.delivery().cutOff().statement().ifPresent(console::println);
    findings.subnet().ifPresent(subnet -> subnet.printScope(console));
  }

  private boolean hasAggregationNodes() {
    return topology.nodes().stream().anyMatch(node -> !Address.builtInto(node).isEmpty());
  }

  private void printDelivery() {
    Delivery delivery = verification.delivery();
    if (delivery.complete()) {
      console.println(
          "Delivery: every packet%s arrives, and none loops."
              .formatted(delivery.cutOff().pairs() > 0 ? " of a connected pair" : ""));
      return;
    }
    console.println(
        "Delivery: FAILS for %s.".formatted(Text.count(delivery.undelivered(), "pair")));
    TextTable table = new TextTable("fault", "pairs", "for example to", "by the path");
    for (Delivery.Failure failure : delivery.failures()) {
      FindingsJson.UndeliveredJson named = FindingsJson.undelivered(failure, plan);
      table.add(
          named.outcome().replace('-', ' '),
          Text.count(named.pairs()),
          named.destination(),
          String.join(" > ", named.path()));
    }
    console.print(table);
    if (plan.classes().drops()) {
      console.println(
          "Some ports map a level in use to lane 15 and so drop it, which counts as no route.");
    }
  }

  private void printCures(List<Cure> cures) {
    if (cures.isEmpty()) {
      console.println("No choice of classes cures it: mend the tables first.");
      return;
    }
    console.println("Cures, each tried and verified:");
    TextTable table = new TextTable("options", "classes", "mean stretch");
    for (Cure cure : cures) {
      table.add(
          words(cure.request()), Text.count(cure.classes()), Text.fixed(cure.meanStretch(), 3));
    }
    console.print(table);
  }

  private void printUntriedCures() {
    console.println("Options to try; --cures verifies each, and tells its classes and stretch:");
    Cure.candidates(plan).forEach(request -> console.println("  " + words(request)));
  }

  private static String words(ClassRequest request) {
    return String.join(" ", ClassOptions.words(request));
  }
}
