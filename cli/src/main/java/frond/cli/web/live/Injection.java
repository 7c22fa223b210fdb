package frond.cli.web.live;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.web.data.LatencyRuns;
import frond.cli.web.data.Recorder;
import frond.cli.web.data.Recording;
import frond.cli.web.data.Study;
import frond.emulator.Emulator;
import frond.emulator.Settings;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.Spread;
import frond.emulator.result.Result;
import frond.emulator.result.Summary;
import frond.emulator.traffic.Arrivals;
import frond.emulator.traffic.Collective;
import frond.emulator.traffic.CollectiveTraffic;
import frond.emulator.traffic.Flow;
import frond.emulator.traffic.NamedPattern;
import frond.emulator.traffic.Pattern;
import frond.emulator.traffic.SteadyTraffic;
import frond.emulator.traffic.Traffic;
import frond.plan.Plan;
import frond.topologies.support.Progress;
import frond.topologies.support.Spelling;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * What became of the traffic that a page asked for.
 *
 * @param utilization by way
 */
record Injection(Summary summary, List<Double> utilization, Recording recording) {
  private static final long MOST_PACKETS = 1_000_000_000;
  private static final int MOST_BUFFER_SIZE = 10_000;
  private static final String ONE_FLOW = "flow";

  /** The patterns of {@code emulate} that need no file, and one flow between two picked nodes. */
  static List<String> patterns() {
    return Stream.of(
            Fields.names(NamedPattern.class), Fields.names(Collective.class), List.of(ONE_FLOW))
        .flatMap(List::stream)
        .toList();
  }

  static Injection run(Study study, JsonNode request, Progress progress) {
    Traffic traffic = traffic(request, study.topology().nodeCount());
    int size =
        (int) Fields.whole(request.path("bufferSize"), "the buffer size", 1, MOST_BUFFER_SIZE);
    Hardware hardware = LatencyRuns.LIKE_LINKS.withBufferSizes(size);
    Spread spread =
        Fields.constant(Spread.class, request.path("spread").asText(Spelling.of(Spread.FLOW)));
    Settings settings = Settings.DEFAULT.with(hardware).with(spread).withSeed(Fields.seed(request));
    Plan plan = study.plan(progress);
    Recorder recorder = new Recorder(study.directions());
    Result result = Emulator.run(plan, settings, traffic, recorder, progress);
    double[] byChannel = new double[plan.topology().channelCount()];
    result.measured().links().forEach(use -> byChannel[use.channel()] = use.utilization());
    return new Injection(
        Summary.of(result),
        study.directions().byWay(channel -> byChannel[channel]),
        recorder.recording(result));
  }

  private static Traffic traffic(JsonNode request, int nodes) {
    double load = request.path("load").asDouble();
    long packets = Fields.whole(request.path("packets"), "the number of packets", 1, MOST_PACKETS);
    int source = (int) Fields.whole(request.path("source"), "the source", 0, nodes - 1);
    int target = (int) Fields.whole(request.path("destination"), "the destination", 0, nodes - 1);
    String name = request.path("pattern").asText();
    if (name.equals(ONE_FLOW)) {
      return Traffic.flows(List.of(Flow.of(source, target, packets).withLoad(load)));
    }
    if (Fields.names(Collective.class).contains(name)) {
      Collective collective = Fields.constant(Collective.class, name);
      return new CollectiveTraffic(
          collective, OptionalLong.empty(), 1, OptionalDouble.of(load), packets);
    }
    Pattern pattern =
        Fields.constant(NamedPattern.class, name)
            .with(target, NamedPattern.DEFAULT_HOT_FRACTION, OptionalInt.empty());
    return new SteadyTraffic(pattern, new Arrivals.Poisson(), load, packets);
  }
}
