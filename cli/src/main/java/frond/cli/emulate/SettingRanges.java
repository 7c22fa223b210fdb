package frond.cli.emulate;

import static java.util.Map.entry;

import frond.emulator.Settings.Window;
import frond.emulator.engine.Recovery;
import frond.emulator.hardware.FlowControl.Pfc;
import frond.emulator.hardware.Hardware;
import frond.emulator.traffic.Arrivals;
import frond.emulator.traffic.Collective;
import frond.emulator.traffic.CollectiveTraffic;
import frond.emulator.traffic.Patterns;
import frond.plan.request.Bounds;
import frond.plan.request.ClassRequest;
import frond.plan.request.RoutingRequest;
import frond.topologies.support.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Tries one option's value alone on the type that will take it. That type knows the range, but by
 * the time it is built, nothing knows which line of a scenario the value came from.
 */
final class SettingRanges {
  private static final OptionalInt UNSET = OptionalInt.empty();

  private static final Map<String, Function<OptionSpec, Object>> BUILDERS =
      Map.ofEntries(
          entry("--buffer-size", option -> withBufferSizes(option.getValue())),
          entry("--bandwidth", option -> Hardware.DEFAULT.withBandwidth(option.getValue())),
          entry("--pfc-pause", option -> new Pfc(count(option), UNSET, UNSET)),
          entry("--pfc-resume", option -> new Pfc(UNSET, count(option), UNSET)),
          entry("--pfc-headroom", option -> new Pfc(UNSET, UNSET, count(option))),
          entry("--duration", option -> new Window(OptionalLong.empty(), time(option))),
          entry("--recovery-timeout", option -> new Recovery(Recovery.Method.PROBES, time(option))),
          entry("--burst", option -> new Arrivals.Bursts(option.getValue())),
          entry("--hot-fraction", option -> Patterns.hotspot(0, option.getValue())),
          entry("--fan-in", option -> Patterns.incast(0, count(option))),
          entry(
              "--flows-per-pair", option -> Patterns.uniform().withFlowsPerPair(option.getValue())),
          entry(
              "--message-size",
              option -> CollectiveTraffic.of(Collective.SHIFT, option.getValue())),
          entry("--seeds", option -> GridOptions.seeds(option.getValue(), 1)),
          entry("--max-classes", option -> ClassRequest.DEFAULT.withMaxClasses(option.getValue())),
          entry("--max-entries", option -> Bounds.NONE.withMaxEntries(option.getValue())),
          entry("--max-stretch", option -> Bounds.NONE.withMaxStretch(option.getValue())),
          entry("--mean-stretch", option -> Bounds.NONE.withMeanStretch(option.getValue())),
          entry("--effort", option -> RoutingRequest.DEFAULT.withEffort(option.getValue())));

  private SettingRanges() {}

  /** Throws {@link BadInputException} if no other setting could make this value right. */
  static void check(OptionSpec option) {
    var unused = BUILDERS.getOrDefault(option.longestName(), any -> any).apply(option);
  }

  private static Hardware withBufferSizes(List<Integer> sizes) {
    return Hardware.DEFAULT.withBufferSizes(sizes.toArray(Integer[]::new));
  }

  private static OptionalInt count(OptionSpec option) {
    return OptionalInt.of(option.getValue());
  }

  private static OptionalLong time(OptionSpec option) {
    return OptionalLong.of(option.getValue());
  }
}
