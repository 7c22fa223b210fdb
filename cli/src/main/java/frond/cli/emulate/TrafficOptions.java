package frond.cli.emulate;

import frond.cli.console.Console;
import frond.cli.options.PlanOptions;
import frond.emulator.Settings;
import frond.emulator.file.FlowFile;
import frond.emulator.hardware.Dimensions;
import frond.emulator.traffic.Arrivals;
import frond.emulator.traffic.Collective;
import frond.emulator.traffic.CollectiveTraffic;
import frond.emulator.traffic.FlowTraffic;
import frond.emulator.traffic.NamedPattern;
import frond.emulator.traffic.Pattern;
import frond.emulator.traffic.Patterns;
import frond.emulator.traffic.SteadyTraffic;
import frond.emulator.traffic.Traffic;
import frond.topologies.model.Demands;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;
import frond.topologies.text.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose traffic, as a picocli mixin. */
final class TrafficOptions {
  static final double DEFAULT_LOAD = 0.1;

  private static final long DEFAULT_PACKETS = 100_000;
  private static final double DEFAULT_BURST = 16;

  private static final String NAMES =
      "uniform, transpose, bit-complement, tornado, permutation, hotspot, incast, on-off,"
          + " all-to-all, demands, shift, all-reduce, provoke";

  private enum Spacing {
    POISSON,
    BERNOULLI,
    PERIODIC
  }

  @Option(
      names = "--traffic",
      paramLabel = "NAME",
      description = "One of " + NAMES + "; or a file of flows. Default: uniform.")
  private @Nullable String traffic;

  @Option(
      names = "--packets",
      paramLabel = "N",
      converter = Converters.Count.class,
      description = "How many to inject in all. Default: 100,000; all-to-all: one for each pair.")
  private @Nullable Long packets;

  @Option(
      names = "--arrivals",
      paramLabel = "KIND",
      description = "How a source spaces its packets: poisson (default), bernoulli or periodic.")
  private @Nullable Spacing spacing;

  @Option(
      names = "--burst",
      paramLabel = "N",
      description = "Send any pattern in on-off bursts of N packets on average. For on-off: 16.")
  private @Nullable Double burst;

  @Option(
      names = "--target",
      paramLabel = "NODE",
      description = "Where hotspot and incast traffic goes. Default: the first endpoint.")
  private @Nullable String target;

  @Option(
      names = "--hot-fraction",
      paramLabel = "X",
      description = "For hotspot: the part of all packets that goes to the target. Default: 0.2.")
  private @Nullable Double hotFraction;

  @Option(
      names = "--fan-in",
      paramLabel = "N",
      description = "For incast: how many nodes send. Default: all.")
  private @Nullable Integer fanIn;

  @Option(
      names = "--message-size",
      paramLabel = "BYTES",
      converter = Converters.Bytes.class,
      description = "Each message of shift (default: 64KiB), or the vector of all-reduce (4MiB).")
  private @Nullable Long messageSize;

  @Option(
      names = "--flows-per-pair",
      paramLabel = "N",
      description =
          "How many flows share a pair's packets. Default: 16 where a node sends to many at once,"
              + " else 1.")
  private @Nullable Integer flowsPerPair;

  boolean provokes() {
    return "provoke".equalsIgnoreCase(traffic);
  }

  /** The file of flows, which can be read only once there is a plan. */
  Optional<Path> flowFile() {
    return Optional.ofNullable(traffic).filter(typed -> !isPattern(typed)).map(Path::of);
  }

  private static String nameOf(String typed) {
    String name = typed.toLowerCase(Locale.ROOT).replace('_', '-');
    return name.matches("(ring-)?all-?reduce") ? Spelling.of(Collective.ALL_REDUCE) : name;
  }

  private static boolean isPattern(String typed) {
    return Arrays.asList(NAMES.split(", ", -1)).contains(nameOf(typed));
  }

  /** The traffic for this plan; {@code fallback} names it where the user does not. */
  Offer offer(PlanOptions.Input input, Settings settings, String fallback, Console console) {
    String typed = Objects.requireNonNullElse(traffic, fallback);
    String name = nameOf(typed);
    boolean named = isPattern(typed);
    refuseUnused(named ? name : "flows");

    if (name.equals("provoke")) {
      OptionalLong count = packets == null ? OptionalLong.empty() : OptionalLong.of(packets);
      return new ProvokingOffer(settings, count, console).against(input.plan());
    }
    if (named) {
      return Spelling.find(name, Collective.values())
          .map(this::collective)
          .orElseGet(() -> steady(name, input, settings));
    }
    if (!Files.exists(Path.of(typed))) {
      throw new BadInputException(
          "--traffic %s is no file, and none of %s".formatted(Source.quote(typed), NAMES));
    }
    Dimensions network = new Dimensions(input.plan().topology(), settings.hardware());
    FlowFile flows = FlowFile.read(Source.of(Path.of(typed)), network, console::note);
    FlowTraffic listed =
        new FlowTraffic(flows.flows(), Objects.requireNonNullElse(packets, Traffic.ENDLESS));
    return new Offer(
        "the flows of " + typed,
        listed.toString(),
        flows.bufferSize(),
        load -> load.isEmpty() ? listed : listed.withDefaultLoad(load.getAsDouble()));
  }

  /** An option that would change nothing is a mistake that the user should hear of. */
  private void refuseUnused(String name) {
    refuseUnless(
        target == null || name.equals("hotspot") || name.equals("incast"),
        "--target needs --traffic hotspot or incast");
    refuseUnless(
        hotFraction == null || name.equals("hotspot"), "--hot-fraction needs --traffic hotspot");
    refuseUnless(fanIn == null || name.equals("incast"), "--fan-in needs --traffic incast");
    boolean flows = name.equals("flows") || name.equals("provoke");
    boolean collective = Spelling.find(name, Collective.values()).isPresent();
    refuseUnless(
        messageSize == null || collective, "--message-size needs --traffic shift or all-reduce");
    refuseUnless(flowsPerPair == null || !flows, "listed flows take no --flows-per-pair");
    refuseUnless(
        !(flows || collective) || (spacing == null && burst == null),
        "flows are evenly spaced, and take no --arrivals or --burst");
    refuseUnless(
        spacing == null || (burst == null && !name.equals("on-off")),
        "bursts have their own spacing, and take no --arrivals");
  }

  private static void refuseUnless(boolean fine, String otherwise) {
    if (!fine) {
      throw new BadInputException(otherwise);
    }
  }

  private Offer collective(Collective collective) {
    Function<OptionalDouble, Traffic> atLoad =
        load ->
            new CollectiveTraffic(
                collective,
                messageSize == null ? OptionalLong.empty() : OptionalLong.of(messageSize),
                Objects.requireNonNullElse(flowsPerPair, 1),
                load,
                Objects.requireNonNullElse(packets, Traffic.ENDLESS));
    String key = atLoad.apply(OptionalDouble.empty()).toString();
    return new Offer(Spelling.of(collective) + " traffic", key, OptionalInt.empty(), atLoad);
  }

  private Offer steady(String name, PlanOptions.Input input, Settings settings) {
    Pattern usual = pattern(name, input);
    Pattern pattern = flowsPerPair == null ? usual : usual.withFlowsPerPair(flowsPerPair);
    Arrivals arrivals = arrivals(name);
    long count =
        packets != null ? packets : defaultPackets(name, input.plan().topology(), settings);
    // Release 0.1.0 laid these out by name and order, so its sweeps of them must not be resumed.
    String layout = name.matches("tornado|transpose|bit-complement") ? " by shape" : "";
    String key =
        Arrays.asList(name + layout, arrivals, count, target, hotFraction, fanIn, input.demands())
            .toString();
    return new Offer(
        name + " traffic",
        flowsPerPair == null ? key : key + flowsPerPair,
        OptionalInt.empty(),
        load -> new SteadyTraffic(pattern, arrivals, load.orElse(DEFAULT_LOAD), count));
  }

  private static long defaultPackets(String name, Topology topology, Settings settings) {
    if (settings.window().duration().isPresent()) {
      return Traffic.ENDLESS;
    }
    return name.equals("all-to-all") ? Patterns.pairs(topology) : DEFAULT_PACKETS;
  }

  private Pattern pattern(String name, PlanOptions.Input input) {
    if (name.equals("demands")) {
      return Patterns.demands(demands(input));
    }
    // On-off is uniform traffic in bursts.
    return Spelling.find(name, NamedPattern.values())
        .orElse(NamedPattern.UNIFORM)
        .with(
            target(input.plan().topology()),
            Objects.requireNonNullElse(hotFraction, NamedPattern.DEFAULT_HOT_FRACTION),
            fanIn == null ? OptionalInt.empty() : OptionalInt.of(fanIn));
  }

  private int target(Topology topology) {
    return target == null ? topology.endpoints()[0] : topology.requireNode(target);
  }

  private static Demands demands(PlanOptions.Input input) {
    return input
        .demands()
        .orElseThrow(
            () ->
                BadInputException.in(
                    input.plan().topology().name(),
                    "it has no demands; give them with --demands FILE"));
  }

  private Arrivals arrivals(String name) {
    if (burst != null || name.equals("on-off")) {
      return new Arrivals.Bursts(Objects.requireNonNullElse(burst, DEFAULT_BURST));
    }
    return switch (Objects.requireNonNullElse(spacing, Spacing.POISSON)) {
      case POISSON -> new Arrivals.Poisson();
      case BERNOULLI -> new Arrivals.Bernoulli();
      case PERIODIC -> new Arrivals.Periodic();
    };
  }
}
