package frond.cli.controller;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Subcommand;
import frond.cli.options.PlanOptions;
import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.server.Controller;
import frond.controller.server.RunningController;
import frond.openflow.fabric.Layout;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * {@code frond mininet}: starts itself again in a private network, runs the controller there, and
 * hands the layout to the Python scripts.
 */
@AutoService(Subcommand.class)
@Command(
    name = "mininet",
    header = "Build a topology in Mininet, route it with the controller, and test it.",
    description =
        "Mininet, Open vSwitch and the controller run in namespaces of their own, and leave nothing"
            + " behind. Without --test it opens the Mininet prompt. It needs root.",
    footer = {"%nExample:", "  sudo frond mininet abilene --scheme ils --test pingall"})
public final class MininetCommand implements Subcommand {
  private static final List<String> TESTS = List.of("pingall", "iperf", "link-failure");
  private static final String INSIDE = "--inside-private-network";

  @SuppressWarnings("NullAway.Init") // set by picocli
  @Spec
  private CommandSpec command;

  @Parameters(paramLabel = "INPUT", description = PlanOptions.DESCRIPTION)
  private String input = "";

  @Option(
      names = "--test",
      paramLabel = "NAME",
      description =
          "pingall: every host pings every other. iperf: TCP between two hosts. link-failure: how long"
              + " traffic stops when each link fails.")
  private @Nullable String test;

  @Option(
      names = "--between",
      arity = "2",
      paramLabel = "NODE",
      description = "The two ends for iperf, or the only link for link-failure.")
  private List<String> between = new ArrayList<>();

  @Option(names = "--layout", description = "Only print the switches, hosts and links, as JSON.")
  private boolean layoutOnly;

  @Option(names = "--verbose", description = "Show Mininet's progress and the controller's log.")
  private boolean verbose;

  @Option(names = INSIDE, hidden = true)
  private boolean inside;

  @Mixin private ProviderOptions providerOptions = new ProviderOptions();

  @Mixin private PlanOptions planOptions = new PlanOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() throws IOException, InterruptedException {
    String experiment = experiment();
    if (!inside && !layoutOnly) {
      List<String> again =
          new ArrayList<>(command.root().commandLine().getParseResult().originalArgs());
      again.add(again.indexOf(command.name()) + 1, INSIDE);
      return await(MininetScripts.frondInPrivate(again));
    }
    VerifiedPlan expected = Installable.load(input, planOptions, VerifiedPlan.MAX_CLASSES, console);
    Layout layout = Installable.layOut(expected, planOptions);
    if (layoutOnly) {
      console.printJson(LayoutJson.of(layout));
      return Exit.OK;
    }
    List<String> arguments = scriptArguments(experiment, expected.fabric().topology(), layout);
    try (RunningController controller =
        providerOptions.start(
            Controller.Options.onLoopback(
                Installable.settings(expected.plan().request(), planOptions),
                Optional.of(expected)),
            new ConsoleLog(console, !verbose))) {
      arguments.add("--openflow-port=" + controller.openFlowAddress().getPort());
      arguments.add("--rest-port=" + controller.restAddress().getPort());
      return await(MininetScripts.experiment(arguments));
    }
  }

  private String experiment() {
    String name = test == null ? "prompt" : test.toLowerCase(Locale.ROOT);
    if (test != null && !TESTS.contains(name)) {
      throw new BadInputException(
          "--test must be one of " + String.join(", ", TESTS) + ", not '" + test + "'");
    }
    if (!between.isEmpty() && (between.size() > 2 || test == null || name.equals("pingall"))) {
      throw new BadInputException("--between goes once with --test iperf or link-failure");
    }
    return name;
  }

  private List<String> scriptArguments(String experiment, Topology topology, Layout layout)
      throws IOException {
    if (layout.bridges().isEmpty()) {
      throw BadInputException.in(input, "it has no switch");
    }
    List<String> arguments = new ArrayList<>(List.of("--experiment=" + experiment));
    between.forEach(
        name -> arguments.add("--node=" + topology.nodeName(topology.requireNode(name))));
    if (console.wantsJson()) {
      arguments.add("--json");
    }
    if (verbose) {
      arguments.add("--verbose");
    }
    // Open vSwitch's folder is private here, and vanishes with the namespaces.
    Path file = Path.of(System.getenv("OVS_RUNDIR"), "layout.json");
    new JsonMapper().writeValue(file.toFile(), LayoutJson.of(layout));
    arguments.add("--layout=" + file);
    return arguments;
  }

  private int await(Process process) throws InterruptedException {
    if (test == null) {
      MininetScripts.leaveInterruptsToThePrompt();
    }
    return process.waitFor();
  }
}
