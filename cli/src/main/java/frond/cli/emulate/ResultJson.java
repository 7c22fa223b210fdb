package frond.cli.emulate;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import frond.emulator.engine.Knot;
import frond.emulator.engine.Recovery;
import frond.emulator.hardware.Time;
import frond.emulator.result.Measurement;
import frond.emulator.result.Result;
import frond.emulator.result.Result.FlowResult;
import frond.emulator.result.Summary;
import frond.plan.Buffer;
import frond.topologies.model.Topology;
import frond.topologies.support.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run as JSON has it: nodes by name, and times in seconds. */
public record ResultJson(
    @JsonUnwrapped Summary summary,
    @Nullable KnotJson knot,
    List<String> starved,
    @Nullable RecoveryJson recovery,
    List<ClassJson> occupancy,
    List<FlowJson> flows,
    List<LinkJson> links) {

  /** A buffer; {@code from} and {@code port} are null in a node pool. */
  public record BufferJson(
      String node,
      @Nullable String from,
      @Nullable Integer port,
      @JsonProperty("class") int bufferClass) {
    public static BufferJson of(Buffer buffer, Topology topology) {
      boolean pooled = buffer.port() == Buffer.NODE_POOL;
      return new BufferJson(
          topology.nodeName(buffer.node()),
          pooled ? null : topology.nodeName(buffer.from(topology).orElseThrow()),
          pooled ? null : buffer.port(),
          buffer.lane());
    }

    static List<BufferJson> all(List<Buffer> buffers, Topology topology) {
      return buffers.stream().map(buffer -> of(buffer, topology)).toList();
    }
  }

  /** One buffer of a knot. */
  public record StuckJson(
      @JsonUnwrapped BufferJson buffer, int packets, List<BufferJson> waitsFor) {}

  /** A deadlock. */
  public record KnotJson(
      String kind,
      double formedAt,
      int stuckPackets,
      List<BufferJson> cycle,
      List<StuckJson> buffers) {
    public static KnotJson of(Knot knot, Topology topology) {
      return new KnotJson(
          Spelling.of(knot.kind()),
          Time.seconds(knot.formedAt()),
          knot.stuckPackets(),
          BufferJson.all(knot.cycle(), topology),
          knot.buffers().stream()
              .map(
                  stuck ->
                      new StuckJson(
                          BufferJson.of(stuck.buffer(), topology),
                          stuck.packets(),
                          BufferJson.all(stuck.waitsFor(), topology)))
              .toList());
    }
  }

  /** What the summary does not already say of recovery. */
  public record RecoveryJson(
      String method, double timeout, long packetsLost, double maxTimeToDetect, long probeMessages) {
    static RecoveryJson of(Recovery.Report report) {
      return new RecoveryJson(
          Spelling.of(report.method()),
          Time.seconds(report.timeout()),
          report.packetsLost(),
          Time.seconds(report.maxTimeToDetect()),
          report.probeMessages());
    }
  }

  /** How full one class was. */
  public record ClassJson(
      @JsonProperty("class") int bufferClass, double meanPackets, int peakPackets) {}

  /** One flow; its completion time is null unless all of it was delivered. */
  public record FlowJson(
      String source,
      String destination,
      long packets,
      double start,
      long delivered,
      long dropped,
      @Nullable Double completionTime) {
    static FlowJson of(FlowResult result, Topology topology) {
      return new FlowJson(
          topology.nodeName(result.flow().source()),
          topology.nodeName(result.flow().destination()),
          result.flow().packets(),
          Time.seconds(result.flow().start()),
          result.delivered(),
          result.dropped(),
          result.completionTime().isEmpty()
              ? null
              : Time.seconds(result.completionTime().getAsLong()));
    }
  }

  /** One direction of a link. */
  public record LinkJson(String from, String to, int port, long packets, double utilization) {
    static LinkJson of(Measurement.LinkUse use, Topology topology) {
      return new LinkJson(
          topology.nodeName(topology.tail(use.channel())),
          topology.nodeName(topology.head(use.channel())),
          topology.portOut(use.channel()),
          use.packets(),
          use.utilization());
    }
  }

  public static ResultJson of(Result result, Topology topology) {
    Measurement measured = result.measured();
    return new ResultJson(
        Summary.of(result),
        result.knot().map(knot -> KnotJson.of(knot, topology)).orElse(null),
        measured.starved().stream().map(topology::nodeName).toList(),
        result.recovery().map(RecoveryJson::of).orElse(null),
        measured.occupancy().stream()
            .map(held -> new ClassJson(held.bufferClass(), held.meanPackets(), held.peakPackets()))
            .toList(),
        result.flows().stream().map(flow -> FlowJson.of(flow, topology)).toList(),
        measured.links().stream().map(use -> LinkJson.of(use, topology)).toList());
  }
}
