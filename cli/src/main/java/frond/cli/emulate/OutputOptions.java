package frond.cli.emulate;

import frond.cli.console.Writes;
import frond.emulator.capture.EventTrace;
import frond.emulator.capture.Pcap;
import frond.emulator.engine.Listener;
import frond.emulator.file.FlowFile;
import frond.emulator.file.Values;
import frond.emulator.result.Result;
import frond.emulator.traffic.FlowTraffic;
import frond.emulator.traffic.Traffic;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.WholeFile;
import frond.topologies.text.Place;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files that one run can write, as a picocli mixin. */
final class OutputOptions {
  @Option(names = "--csv", paramLabel = "FILE", description = "Write the result as a row of CSV.")
  @Writes
  private @Nullable Path summaryCsv;

  @Option(names = "--csv-links", paramLabel = "FILE", description = "Write each link's use.")
  @Writes
  private @Nullable Path linksCsv;

  @Option(
      names = "--csv-classes",
      paramLabel = "FILE",
      description = "Write each class's occupancy.")
  @Writes
  private @Nullable Path classesCsv;

  @Option(
      names = "--csv-flows",
      paramLabel = "FILE",
      description = "Write each flow's completion time.")
  @Writes
  private @Nullable Path flowsCsv;

  @Option(
      names = "--save-flows",
      paramLabel = "FILE",
      description = "Save the flows, as those of provoke, for --traffic FILE to replay.")
  @Writes
  private @Nullable Path flowFile;

  @Option(
      names = "--events",
      paramLabel = "FILE",
      description = "Write every event as a line of JSON.")
  @Writes
  private @Nullable Path events;

  @Option(names = "--pcap", paramLabel = "FILE", description = "Capture the link of --pcap-link.")
  @Writes
  private @Nullable Path pcap;

  @Option(
      names = "--pcap-link",
      arity = "2",
      paramLabel = "A B",
      hideParamSyntax = true,
      description = "The two ends of the link to capture.")
  private List<String> pcapLink = new ArrayList<>();

  private interface Recorder<T extends Listener & Closeable> {
    T writingTo(OutputStream out) throws IOException;
  }

  /** Refuses, before a long run, options that it would give nothing to write. */
  void check(Traffic traffic) {
    if (pcapLink.size() != (pcap == null ? 0 : 2)) {
      throw new BadInputException("--pcap FILE and one --pcap-link A B go together");
    }
    if ((flowFile != null || flowsCsv != null) && !(traffic instanceof FlowTraffic)) {
      throw new BadInputException(
          "--save-flows and --csv-flows need flows: --traffic provoke, or a file");
    }
  }

  /** Does the run, with the listeners that write its trace and its capture. */
  Result record(Topology topology, Function<Listener, Result> run) {
    Function<List<Listener>, Result> recorded = listeners -> run.apply(Listener.all(listeners));
    if (events != null) {
      recorded = recording(events, out -> new EventTrace(topology, out), recorded);
    }
    if (pcap != null) {
      List<Integer> links =
          Values.links(Place.whole("--pcap-link"), topology, pcapLink.get(0), pcapLink.get(1));
      recorded = recording(pcap, out -> new Pcap(topology, links, out), recorded);
    }
    return recorded.apply(List.of());
  }

  private static <T extends Listener & Closeable> Function<List<Listener>, Result> recording(
      Path file, Recorder<T> recorder, Function<List<Listener>, Result> run) {
    return others -> {
      AtomicReference<Result> result = new AtomicReference<>();
      WholeFile.write(
          file,
          out -> {
            try (T listener = recorder.writingTo(out)) {
              result.set(run.apply(Stream.concat(others.stream(), Stream.of(listener)).toList()));
            } catch (UncheckedIOException e) {
              throw new IOException(e.getCause() == null ? null : e.getCause().getMessage(), e);
            }
          });
      return Objects.requireNonNull(result.get());
    };
  }

  void write(Result result, Traffic traffic, OptionalInt bufferSize, Topology topology) {
    if (flowFile != null && traffic instanceof FlowTraffic listed && !listed.flows().isEmpty()) {
      new FlowFile(listed.flows(), bufferSize).write(flowFile, topology);
    }
    writeCsv(summaryCsv, result, topology, json -> List.of(json.summary()));
    writeCsv(linksCsv, result, topology, ResultJson::links);
    writeCsv(classesCsv, result, topology, ResultJson::occupancy);
    writeCsv(flowsCsv, result, topology, ResultJson::flows);
  }

  private static void writeCsv(
      @Nullable Path file, Result result, Topology topology, Function<ResultJson, List<?>> rows) {
    if (file != null) {
      RecordCsv.write(file, rows.apply(ResultJson.of(result, topology)));
    }
  }
}
