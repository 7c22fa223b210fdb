package frond.cli.controller;

import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Subcommand;
import frond.cli.options.AddressConverter;
import frond.cli.options.PlanOptions;
import frond.cli.options.TokenOptions;
import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.server.Controller;
import frond.controller.server.RunningController;
import frond.controller.server.rest.RestApi;
import frond.plan.request.Request;
import frond.topologies.model.Metric;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code frond controller}. */
@AutoService(Subcommand.class)
@Command(
    name = "controller",
    header = "Route real OpenFlow 1.3 switches, such as Mininet's, until stopped.",
    description =
        "Discovers whatever network connects, installs a verified plan of at most 7 classes, and routes"
            + " round failures. Hosts see one learning switch. The switches keep their rules when it stops.",
    footer = {
      "%nExample:",
      "  frond controller --scheme ils",
      "  sudo mn --topo torus,3,3 --controller remote --test pingall"
    })
public final class ControllerCommand implements Subcommand {
  private record Listening(String openflow, String rest) {}

  @Parameters(
      arity = "0..1",
      paramLabel = "INPUT",
      description =
          "The topology or plan that the switches will form, for its names, weights and routes."
              + " Without it, every link counts as one hop.")
  private @Nullable String input;

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      converter = AddressConverter.class,
      description = "Where switches connect. Default: 127.0.0.1:6653.")
  private InetSocketAddress listen = Controller.DEFAULT_OPENFLOW;

  @Option(
      names = "--rest",
      paramLabel = "HOST:PORT",
      converter = AddressConverter.class,
      description = "Where the REST API is served. Default: 127.0.0.1:8181.")
  private InetSocketAddress rest = Controller.DEFAULT_REST;

  @Option(names = "--quiet", description = "Log only warnings.")
  private boolean quiet;

  @Mixin private ProviderOptions providerOptions = new ProviderOptions();
  @Mixin private TokenOptions tokenOptions = new TokenOptions();
  @Mixin private PlanOptions planOptions = new PlanOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() throws IOException {
    try (RunningController controller =
        providerOptions.start(options(), new ConsoleLog(console, quiet))) {
      Listening at =
          new Listening(
              AddressConverter.text(controller.openFlowAddress()),
              AddressConverter.text(controller.restAddress()));
      if (console.wantsJson()) {
        console.printJson(at);
      } else {
        console.println("Listening for OpenFlow 1.3 switches on " + at.openflow());
        console.println("REST API at http://" + at.rest() + RestApi.PREFIX + "devices");
        if (controller instanceof Controller) {
          console.println("Live page at http://" + at.rest() + "/");
        }
      }
      console.flush();
      controller.awaitEnd();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
    return Exit.OK;
  }

  private Controller.Options options() {
    Optional<String> token = tokenOptions.token();
    if (input != null) {
      VerifiedPlan expected =
          Installable.load(input, planOptions, VerifiedPlan.MAX_CLASSES, console);
      return new Controller.Options(
          listen,
          rest,
          token,
          Installable.settings(expected.plan().request(), planOptions),
          Optional.of(expected));
    }
    Request settings = Installable.settings(planOptions.request(), planOptions);
    Metric metric = settings.routing().metric();
    if (metric == Metric.DELAY || metric == Metric.BANDWIDTH) {
      throw new BadInputException(
          "--metric %1$s needs an INPUT that gives the links' %1$ss"
              .formatted(Spelling.of(metric)));
    }
    return new Controller.Options(listen, rest, token, settings, Optional.empty());
  }
}
