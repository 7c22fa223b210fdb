package frond.topologies.write;

import frond.topologies.model.Arc;
import frond.topologies.model.Link;
import frond.topologies.model.LinkProperties;
import frond.topologies.model.Topology;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a line for each link, or for each direction where any link's two directions differ. */
public final class EdgeListWriter {
  private static final List<String> HEADINGS =
      List.of(
          "source",
          "target",
          "weight",
          "delay (s)",
          "bandwidth (bit/s)",
          "source port",
          "target port");
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\\h\\v,;|\"#%{(<>–—]|^//");

  private record Row(Link.End from, Link.End to, Arc arc) {}

  private EdgeListWriter() {}

  /** {@code A B [WEIGHT]}. */
  static void write(Topology topology, Writer out) throws IOException {
    List<Row> rows = rows(topology);
    if (needsHeader(topology, rows)) {
      out.write(LinkProperties.hasWeights(topology) ? "source target weight\n" : "source target\n");
    }
    for (Row row : rows) {
      Double weight = row.arc().weight();
      out.write(word(topology.nodeName(row.from().node())));
      out.write(" " + word(topology.nodeName(row.to().node())));
      out.write(weight == null ? "\n" : " " + Values.text(weight) + "\n");
    }
  }

  /** Whether the first row could pass for the counts of nodes and links, or three for a matrix. */
  private static boolean needsHeader(Topology topology, List<Row> rows) {
    if (rows.size() < 3) {
      return false;
    }
    String first = topology.nodeName(rows.get(0).from().node());
    String second = topology.nodeName(rows.get(0).to().node());
    boolean mayCount =
        second.equals(Integer.toString(rows.size() - 1))
            && first.matches("\\d{1,9}")
            && Integer.parseInt(first) >= topology.nodeCount() - 2;
    return mayCount || (rows.size() == 3 && Objects.equals(rows.get(2).arc().weight(), 0.0));
  }

  /** A header and rows for a spreadsheet, with every column that holds anything. */
  public static List<List<@Nullable Object>> table(Topology topology) {
    List<List<@Nullable Object>> table = new ArrayList<>();
    table.add(new ArrayList<>(HEADINGS));
    for (Row row : rows(topology)) {
      table.add(
          Arrays.asList(
              topology.nodeName(row.from().node()),
              topology.nodeName(row.to().node()),
              number(row.arc().weight()),
              number(row.arc().delaySeconds()),
              number(row.arc().bitsPerSecond()),
              row.from().portName(),
              row.to().portName()));
    }
    int[] used =
        IntStream.range(0, HEADINGS.size())
            .filter(at -> table.stream().skip(1).map(row -> row.get(at)).anyMatch(Objects::nonNull))
            .toArray();
    table.replaceAll(row -> Arrays.stream(used).<@Nullable Object>mapToObj(row::get).toList());
    return table;
  }

  private static @Nullable Object number(@Nullable Double value) {
    return value == null ? null : Values.decimal(value);
  }

  private static List<Row> rows(Topology topology) {
    boolean bothWays =
        topology.links().stream().anyMatch(link -> !link.forward().equals(link.backward()));
    Map<List<Integer>, Integer> firstEnd = new HashMap<>();
    List<Row> rows = new ArrayList<>();
    for (Link link : topology.links()) {
      Row forward = new Row(link.a(), link.b(), link.forward());
      Arc backward = link.backward();
      if (bothWays) {
        rows.add(forward);
        if (backward != null) {
          rows.add(new Row(link.b(), link.a(), backward));
        }
      } else {
        // Parallel links must point the same way, or they would read back as one.
        int a = link.a().node();
        int b = link.b().node();
        int first = firstEnd.computeIfAbsent(List.of(Math.min(a, b), Math.max(a, b)), ends -> a);
        rows.add(first == a ? forward : new Row(link.b(), link.a(), link.forward()));
      }
    }
    return rows;
  }

  private static String word(String name) {
    return NEEDS_QUOTES.matcher(name).find() ? '"' + name.replace("\"", "\"\"") + '"' : name;
  }
}
