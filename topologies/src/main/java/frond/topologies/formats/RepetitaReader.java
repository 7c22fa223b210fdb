package frond.topologies.formats;

import frond.topologies.model.Arc;
import frond.topologies.model.Coordinates.Planar;
import frond.topologies.read.DemandDraft;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.NodeDraft;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Line;
import frond.topologies.text.Place;
import frond.topologies.text.Quantity;
import frond.topologies.text.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * REPETITA's and DEFO's sections of nodes, edges and demands, which know nodes by position.
 *
 * <p>Bandwidth is in kbit/s. The files do not state the unit of delay. It is taken for ms where
 * arcs are labelled {@code Link_N}, as in those made from Rocketfuel, and otherwise for µs, which
 * REPETITA's converter writes.
 */
final class RepetitaReader {
  private static final Set<String> SECTIONS = Set.of("NODES", "EDGES", "DEMANDS");

  private RepetitaReader() {}

  static void read(Source source, Draft draft) {
    List<Line> lines = Line.words(source);
    List<Line> nodes = section(source, lines, "NODES", "label x y");
    boolean placed = nodes.stream().map(line -> line.cells().subList(1, 3)).distinct().count() > 1;
    for (int position = 0; position < nodes.size(); position++) {
      Line line = nodes.get(position);
      Place place = line.place();
      NodeDraft node = draft.declare(place, Integer.toString(position));
      node.label(line.cell(0));
      if (placed) {
        node.locate(new Planar(place.number("x", line.cell(1)), place.number("y", line.cell(2))));
      }
    }
    for (Line line : section(source, lines, "EDGES", "label src dest weight bw delay")) {
      Arc arc = arc(line, draft);
      draft.add(LinkDraft.of(line.place(), line.cell(1), line.cell(2), Direction.ARC, arc));
    }
    source.sibling(".demands").ifPresent(file -> readSibling(file, draft));
  }

  private static Arc arc(Line line, Draft draft) {
    // No file states its unit. REPETITA's converter, which labels arcs edge_N, writes microseconds;
    // DEFO's files label them Link_N and keep Rocketfuel's milliseconds.
    String unit = line.cell(0).startsWith("Link_") ? "ms" : "us";
    draft.notes().add("delays are taken to be in " + unit);
    Place place = line.place();
    double rate = Quantity.BANDWIDTH.parse(place, line.cell(4), "kbit/s");
    return new Arc(
        place.number("weight", line.cell(3)),
        Quantity.DELAY.parse(place, line.cell(5), unit),
        rate > 0 ? rate : null);
  }

  private static void readSibling(Path file, Draft draft) {
    readDemands(Source.of(file), draft.demands());
    draft.notes().add("demands are read from " + file.getFileName());
  }

  static void readDemands(Source source, DemandDraft demands) {
    for (Line line : section(source, Line.words(source), "DEMANDS", "label src dest bw")) {
      double amount = line.place().number("demand", line.cell(3));
      demands.add(line.place(), line.cell(1), line.cell(2), amount);
    }
  }

  /** The rows under a title such as {@code NODES 50} and its line of column names. */
  private static List<Line> section(Source source, List<Line> lines, String title, String columns) {
    List<Line> from = lines.stream().dropWhile(line -> !titleOf(line).equals(title)).toList();
    if (from.isEmpty()) {
      long last = lines.isEmpty() ? 1 : lines.get(lines.size() - 1).place().line();
      throw BadInputException.at(source.name(), last, TextCursor.CUT_OFF + ": no " + title);
    }
    List<Line> rows =
        from.stream()
            .skip(from.size() > 1 && from.get(1).cell(0).equalsIgnoreCase("label") ? 2 : 1)
            .takeWhile(line -> !SECTIONS.contains(titleOf(line)))
            .toList();
    int width = columns.split(" ", -1).length;
    for (Line row : rows) {
      if (row.size() != width) {
        throw row.place().bad("a line of " + title + " should be '" + columns + "'");
      }
    }
    Line head = from.get(0);
    if (head.size() > 1 && head.place().count("count", head.cell(1)) != rows.size()) {
      throw head.place()
          .bad("%s announces %s lines, but %d follow".formatted(title, head.cell(1), rows.size()));
    }
    return rows;
  }

  private static String titleOf(Line line) {
    return line.size() <= 2 ? line.cell(0).toUpperCase(Locale.ROOT) : "";
  }
}
