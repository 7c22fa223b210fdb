package frond.cli.emulate;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.cli.options.AddressConverter;
import frond.cli.options.PlanOptions;
import frond.emulator.Emulator;
import frond.emulator.Settings;
import frond.emulator.engine.Listener;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.Time;
import frond.emulator.result.Result;
import frond.emulator.traffic.Traffic;
import frond.openflow.emulated.ControlledNetwork;
import frond.openflow.emulated.ControllerSettings;
import frond.plan.Plan;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that hand the emulated switches to an OpenFlow controller, as a picocli mixin. */
final class ControllerOptions {
  @Option(
      names = "--controller",
      paramLabel = "HOST:PORT",
      converter = AddressConverter.class,
      description = "Forward only by the rules of this OpenFlow 1.3 controller.")
  private @Nullable InetSocketAddress address;

  @Option(
      names = "--controller-timeout",
      paramLabel = "TIME",
      converter = Converters.Duration.class,
      description = "The longest wait for its rules. Default: 30s, and 100ms for each switch.")
  private @Nullable Long timeout;

  @Option(
      names = "--controller-quiet",
      paramLabel = "TIME",
      converter = Converters.Duration.class,
      description = "Start once no rule has changed for so long. Default: 1s, and 5ms a switch.")
  private @Nullable Long quiet;

  @Option(
      names = "--controller-linger",
      paramLabel = "TIME",
      converter = Converters.Duration.class,
      description = "Stay connected for so long after the traffic, so that it can read counters.")
  private @Nullable Long linger;

  @Option(names = "--static-arp", description = "Hosts know each other's MAC addresses.")
  private boolean staticArp;

  private @Nullable ControlledNetwork network;
  private @Nullable String summary;

  /** Whether there is a controller. Refuses the options that need one where there is none. */
  boolean given() {
    if (address == null && (timeout != null || quiet != null || linger != null || staticArp)) {
      throw new BadInputException("--static-arp and the --controller-* options need --controller");
    }
    return address != null;
  }

  /**
   * Has the controller program the input's network.
   *
   * @param readRoutes whether the traffic needs to know the routes, which takes time to find out
   */
  PlanOptions.Input connect(
      PlanOptions.Input input, Hardware hardware, boolean readRoutes, Console console) {
    Plan given = input.plan();
    ControlledNetwork built =
        new ControlledNetwork(
            given.topology(),
            hardware,
            settings(given.topology()),
            console::note,
            console.progress());
    network = built;
    ControlledNetwork.Programming done = built.awaitProgramming();
    Plan plan =
        readRoutes ? built.installedPlan(given.buffers()) : built.blankPlan(given.buffers());
    summary =
        "The controller gave %s %s in %s s."
            .formatted(
                Text.count(done.switches(), "switch"),
                Text.count(done.rules(), "rule"),
                Text.fixed(done.took().toMillis() / 1000.0, 1));
    return PlanOptions.Input.fixed(
        plan.withRequest(plan.request().with(given.request().routing())));
  }

  private ControllerSettings settings(Topology topology) {
    long switches =
        IntStream.range(0, topology.nodeCount()).filter(n -> !topology.isHost(n)).count();
    ControllerSettings usual =
        ControllerSettings.of(Objects.requireNonNull(address), (int) switches);
    Duration calm = realTime(quiet, usual.quiet());
    // A long quiet time must not use up the usual time-out.
    Duration limit =
        realTime(timeout, usual.timeout().plus(realTime(quiet, Duration.ZERO).multipliedBy(2)));
    return new ControllerSettings(
        usual.address(), limit, calm, realTime(linger, usual.linger()), staticArp);
  }

  private static Duration realTime(@Nullable Long time, Duration otherwise) {
    return time == null ? otherwise : Duration.ofNanos(time / Time.NANOSECOND);
  }

  /** Runs on the controller's switches if there is one, and else by the plan. */
  Result run(Plan plan, Settings settings, Traffic traffic, Listener listener, Console console) {
    return network == null
        ? Emulator.run(plan, settings, traffic, listener, console.progress())
        : network.run(plan.buffers(), settings, traffic, listener);
  }

  /** Tells a person what the controller did, if there is one. */
  void printSummary(Console console) {
    if (summary != null) {
      console.println(summary);
    }
  }

  void disconnect() {
    if (network != null) {
      network.close();
    }
  }
}
