package frond.emulator.file;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import frond.emulator.hardware.Dimensions;
import frond.emulator.traffic.Flow;
import frond.topologies.formats.JsonCursor;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.WholeFile;
import frond.topologies.text.Column;
import frond.topologies.text.Place;
import frond.topologies.text.Quantity;
import frond.topologies.text.Source;
import frond.topologies.text.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Flows in a file: a table that a person writes, or JSON, which keeps any node's name exactly.
 *
 * <p>Without a header, a table's columns are source, destination, packets, start and load. Bytes
 * are rounded up to whole packets of mean size.
 *
 * @param bufferSize the size that the flows were made for, if they need a certain one
 */
public record FlowFile(List<Flow> flows, OptionalInt bufferSize) {
  private static final Column PACKETS = Column.number("packets", "count pkts").optional();
  private static final Column START =
      Column.text("start", withUnits("start", "starttime", "time"), "at begin").optional();
  private static final Column LOAD = Column.number("load").optional();
  private static final Column BYTES = Column.number("bytes", "sizebytes").onlyByHeading();

  /** Unlike a link, a flow has a start that is a time. */
  private static final Column FROM = Column.text("source", "from src origin sender sourcenode");

  private static final Column TO = Column.text("destination", "to dst dest target receiver");
  private static final List<String> KEYS =
      List.of("source", "destination", "packets", "bytes", "start", "load", "port");

  /** One flow as it is written; what is not given is empty. */
  private record Texts(
      String source,
      String destination,
      String packets,
      String bytes,
      String start,
      String load,
      String port) {}

  /** Headings as they are, and as in {@code start_ms}. */
  private static String withUnits(String... headings) {
    return Stream.of(headings)
        .flatMap(heading -> Stream.of("", "s", "ms", "us", "ns").map(heading::concat))
        .collect(Collectors.joining(" "));
  }

  /** Reads flows for this network, whose mean packet size turns bytes into packets. */
  public static FlowFile read(Source source, Dimensions network, Consumer<String> notes) {
    boolean json = source.head().stripLeading().startsWith("{");
    FlowFile file =
        json
            ? readJson(source, network)
            : new FlowFile(readTable(source, network, notes), OptionalInt.empty());
    if (file.flows().isEmpty()) {
      throw BadInputException.in(source.name(), "it lists no flow");
    }
    return file;
  }

  private static List<Flow> readTable(Source source, Dimensions network, Consumer<String> notes) {
    Table table = Table.read(source, FROM, TO, PACKETS, START, LOAD, BYTES);
    String unit = Quantity.DELAY.unitIn(table.heading(START));
    List<Flow> flows = new ArrayList<>();
    for (Table.Row row : table.rows()) {
      Texts texts =
          new Texts(
              row.text(FROM),
              row.text(TO),
              row.plain(PACKETS),
              row.plain(BYTES),
              row.plain(START),
              row.plain(LOAD),
              "");
      flows.add(flow(row.place(), texts, unit, network));
    }
    table.notes().forEach(note -> notes.accept(source.name() + ": " + note));
    return flows;
  }

  private static FlowFile readJson(Source source, Dimensions network) {
    List<Integer> bufferSizes = new ArrayList<>();
    List<Flow> flows = new ArrayList<>();
    JsonCursor.readFile(
        source,
        json ->
            json.members(
                "a flow file",
                key -> {
                  switch (key) {
                    case "format" -> Members.checkFormat(json);
                    case "buffer-size" ->
                        bufferSizes.add(json.place().count(key, Members.plain(json, key)));
                    case "flows" -> json.items(key, item -> flows.add(readFlow(item, network)));
                    default ->
                        throw json.place()
                            .bad(
                                "a flow file has format, buffer-size and flows, not "
                                    + Source.quote(key));
                  }
                }));
    return new FlowFile(flows, bufferSizes.stream().mapToInt(size -> size).findFirst());
  }

  private static Flow readFlow(JsonCursor json, Dimensions network) throws IOException {
    Members flow = Members.read(json, "a flow", KEYS);
    Texts texts =
        new Texts(
            flow.required("source"),
            flow.required("destination"),
            flow.optional("packets").orElse(""),
            flow.optional("bytes").orElse(""),
            flow.optional("start").orElse(""),
            flow.optional("load").orElse(""),
            flow.optional("port").orElse(""));
    return flow(flow.place(), texts, "", network);
  }

  private static Flow flow(Place place, Texts texts, String timeUnit, Dimensions network) {
    int source = Values.node(place, network.topology(), texts.source());
    int destination = Values.node(place, network.topology(), texts.destination());
    long packets = packets(place, texts, network.hardware().packetSizes().mean());
    long start = texts.start().isEmpty() ? 0 : Values.time(place, texts.start(), timeUnit);
    OptionalDouble load =
        texts.load().isEmpty()
            ? OptionalDouble.empty()
            : OptionalDouble.of(place.number("load", texts.load()));
    OptionalInt port =
        texts.port().isEmpty()
            ? OptionalInt.empty()
            : OptionalInt.of(place.count("port", texts.port()));
    return Values.blaming(place, () -> new Flow(source, destination, packets, start, load, port));
  }

  private static long packets(Place place, Texts texts, double meanBytes) {
    if (texts.packets().isEmpty() == texts.bytes().isEmpty()) {
      throw place.bad("a flow needs either a number of packets or a number of bytes");
    }
    return texts.bytes().isEmpty()
        ? Values.count(place, "number of packets", texts.packets())
        : (long)
            Math.ceil((double) Values.count(place, "number of bytes", texts.bytes()) / meanBytes);
  }

  /** Writes JSON that {@link #read} turns into the same flows. */
  public void write(Path file, Topology topology) {
    WholeFile.writeText(
        file,
        out -> {
          try (JsonGenerator json =
              new JsonFactory().createGenerator(out).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            json.writeNumberField("format", 1);
            if (bufferSize.isPresent()) {
              json.writeNumberField("buffer-size", bufferSize.getAsInt());
            }
            json.writeArrayFieldStart("flows");
            for (Flow flow : flows) {
              writeFlow(json, flow, topology);
            }
            json.writeEndArray();
            json.writeEndObject();
            json.writeRaw('\n');
          }
        });
  }

  private static void writeFlow(JsonGenerator json, Flow flow, Topology topology)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("source", topology.nodeName(flow.source()));
    json.writeStringField("destination", topology.nodeName(flow.destination()));
    json.writeNumberField("packets", flow.packets());
    if (flow.start() > 0) {
      BigDecimal microseconds = BigDecimal.valueOf(flow.start(), 6).stripTrailingZeros();
      json.writeStringField("start", microseconds.toPlainString() + "us");
    }
    if (flow.load().isPresent()) {
      json.writeNumberField("load", flow.load().getAsDouble());
    }
    if (flow.port().isPresent()) {
      json.writeNumberField("port", flow.port().getAsInt());
    }
    json.writeEndObject();
  }
}
