package frond.cli.web.live;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.web.data.LatencyRuns;
import frond.cli.web.data.Recorder;
import frond.cli.web.data.Recording;
import frond.cli.web.data.Study;
import frond.emulator.Emulator;
import frond.emulator.Settings;
import frond.emulator.hardware.Hardware;
import frond.emulator.result.Result;
import frond.emulator.result.Summary;
import frond.emulator.traffic.Arrivals;
import frond.emulator.traffic.Flow;
import frond.emulator.traffic.Pattern;
import frond.emulator.traffic.Patterns;
import frond.emulator.traffic.Permutations;
import frond.emulator.traffic.SteadyTraffic;
import frond.emulator.traffic.Traffic;
import frond.plan.Plan;
import frond.topologies.support.Progress;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * What became of the traffic that a page asked for.
 *
 * @param utilization by way
 */
record Injection(Summary summary, List<Double> utilization, Recording recording) {
  private static final long MOST_PACKETS = 1_000_000_000;
  private static final int MOST_BUFFER_SIZE = 10_000;
  private static final double HOT_FRACTION = 0.2;

  /** The patterns of {@code emulate} that need no file, and one flow between two picked nodes. */
  enum Kind {
    UNIFORM,
    FLOW,
    HOTSPOT,
    INCAST,
    PERMUTATION,
    TORNADO,
    TRANSPOSE,
    BIT_COMPLEMENT,
    ALL_TO_ALL
  }

  static Injection run(Study study, JsonNode request, Progress progress) {
    Traffic traffic = traffic(request, study.ways().working().nodeCount());
    int size =
        (int) Fields.whole(request.path("bufferSize"), "the buffer size", 1, MOST_BUFFER_SIZE);
    Hardware hardware = LatencyRuns.LIKE_LINKS.withBufferSizes(size);
    Settings settings = Settings.DEFAULT.with(hardware).withSeed(Fields.seed(request));
    Plan plan = study.plan(progress);
    Recorder recorder = new Recorder(study.ways());
    Result result = Emulator.run(plan, settings, traffic, recorder, progress);
    double[] byChannel = new double[plan.topology().channelCount()];
    result.measured().links().forEach(use -> byChannel[use.channel()] = use.utilization());
    return new Injection(
        Summary.of(result),
        study.ways().byWay(channel -> byChannel[channel]),
        recorder.recording(result));
  }

  private static Traffic traffic(JsonNode request, int nodes) {
    double load = request.path("load").asDouble();
    long packets = Fields.whole(request.path("packets"), "the number of packets", 1, MOST_PACKETS);
    int source = (int) Fields.whole(request.path("source"), "the source", 0, nodes - 1);
    int target = (int) Fields.whole(request.path("destination"), "the destination", 0, nodes - 1);
    Function<Pattern, Traffic> steady =
        pattern -> new SteadyTraffic(pattern, new Arrivals.Poisson(), load, packets);
    return switch (Fields.constant(Kind.class, request.path("pattern").asText())) {
      case UNIFORM -> steady.apply(Patterns.uniform());
      case FLOW -> Traffic.flows(List.of(Flow.of(source, target, packets).withLoad(load)));
      case HOTSPOT -> steady.apply(Patterns.hotspot(target, HOT_FRACTION));
      case INCAST -> steady.apply(Patterns.incast(target, OptionalInt.empty()));
      case PERMUTATION -> steady.apply(Permutations.random());
      case TORNADO -> steady.apply(Permutations.tornado());
      case TRANSPOSE -> steady.apply(Permutations.transpose());
      case BIT_COMPLEMENT -> steady.apply(Permutations.bitComplement());
      case ALL_TO_ALL -> steady.apply(Patterns.allToAll());
    };
  }
}
