package frond.topologies.lists;

import frond.topologies.model.Arc;
import frond.topologies.read.LinkDraft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.read.Notes;
import frond.topologies.text.Column;
import frond.topologies.text.Numbers;
import frond.topologies.text.Quantity;
import frond.topologies.text.Source;
import frond.topologies.text.Table;
import frond.topologies.text.Table.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The columns of an edge list or a cable list, and the links in its rows. */
final class LinkTable {
  private static final String NEAR =
      "source src from start local a sidea aside aend enda terminationa";
  private static final String FAR =
      "target dst dest destination to end remote peer neighbor neighbour b z sideb sidez bside"
          + " zside bend zend endb terminationb";
  private static final String DEVICE = "device devicename hostname switch parent";
  private static final String PORT = "port portname interface intf iface";

  // A cable list may name each end's site or rack too, so its device comes first.
  private static final Column FROM =
      Column.FROM.between(
          joined(NEAR, DEVICE),
          words("sourcename srcname fromname sourcehost srchost device hostname switch"));
  private static final Column TO =
      Column.TO.between(
          joined(FAR, DEVICE),
          words(
              "targetname dstname toname targethost dsthost neighbor neighbour peer connectedto"));
  private static final Column FROM_PORT =
      Column.text("source port", "port1 interface1 sideaname terminationa")
          .between(joined(NEAR, PORT), words("terminationaname port interface"))
          .onlyByHeading();
  private static final Column TO_PORT =
      Column.text("target port", "port2 interface2 sidebname terminationb")
          .between(joined(FAR, PORT), words("terminationbname"))
          .onlyByHeading();
  private static final Column WEIGHT =
      Column.number("weight", "cost metric linkweight linkcost igpmetric distance length value")
          .optional();
  private static final Column DELAY =
      Column.text("delay", "latency delayms latencyms delayus latencyus delayns delayseconds")
          .onlyByHeading();
  private static final Column BANDWIDTH =
      Column.text(
              "bandwidth",
              "capacity bw speed bandwidthbps bandwidthmbps bandwidthgbps capacitymbps",
              "capacitygbps speedmbps speedgbps")
          .onlyByHeading();

  /** What NetBox and Nautobot plug a cable into. */
  private static final Column SOCKET =
      Column.text("side A type", "terminationatype").onlyByHeading();

  private static final Column FAR_SOCKET =
      Column.text("side B type", "terminationbtype").onlyByHeading();
  private static final Column[] COLUMNS = {
    FROM, TO, WEIGHT, DELAY, BANDWIDTH, FROM_PORT, TO_PORT, SOCKET, FAR_SOCKET
  };

  private final Table table;
  private final Notes notes;
  private final boolean weightsAreLatencies;

  LinkTable(Source source, Notes notes) {
    this.notes = notes;
    // Rocketfuel's two kinds of file differ only in their names.
    weightsAreLatencies = source.stem().contains("latencies") && source.name().endsWith(".intra");
    table = Table.read(source, COLUMNS);
    table.notes().forEach(notes::add);
  }

  static Table.Sample sample(Source source) {
    return Table.sample(source, COLUMNS);
  }

  /** Whether these cells head an edge list. */
  static boolean isHeader(List<String> cells) {
    return cells.stream().anyMatch(FROM::isHeadedBy) && cells.stream().anyMatch(TO::isHeadedBy);
  }

  boolean hasHeader() {
    return table.hasHeader();
  }

  /** The title lines of a table without a header, each of which has a note. */
  int linesLeftOut() {
    return table.notes().size();
  }

  List<LinkDraft> links() {
    String delayUnit = Quantity.DELAY.unitIn(table.heading(DELAY));
    String bandwidthUnit = Quantity.BANDWIDTH.unitIn(table.heading(BANDWIDTH));
    boolean weighted = !isCableLength();
    List<LinkDraft> links = new ArrayList<>();
    for (Row row : table.rows()) {
      if (carriesData(row)) {
        Double delay =
            weightsAreLatencies
                ? amount(row, WEIGHT, Quantity.DELAY, "ms")
                : amount(row, DELAY, Quantity.DELAY, delayUnit);
        Double rate = amount(row, BANDWIDTH, Quantity.BANDWIDTH, bandwidthUnit);
        Arc arc =
            new Arc(weighted ? weight(row) : null, delay, rate == null || rate == 0 ? null : rate);
        End from = end(row, FROM, FROM_PORT);
        links.add(new LinkDraft(row.place(), from, end(row, TO, TO_PORT), Direction.ARC, arc, arc));
      }
    }
    return links;
  }

  /** Nobody routes a fabric by the metres of its cables. */
  private boolean isCableLength() {
    boolean is =
        !table.heading(TO_PORT).isBlank()
            && table.heading(WEIGHT).toLowerCase(Locale.ROOT).startsWith("length");
    if (is) {
      notes.add("the cables' lengths are not taken as weights; head them 'weight' for that");
    }
    return is;
  }

  private boolean carriesData(Row row) {
    String sockets = (row.text(SOCKET) + row.text(FAR_SOCKET)).toLowerCase(Locale.ROOT);
    if (sockets.contains("power") || sockets.contains("console")) {
      notes.add("power and console cables are left out");
      return false;
    }
    if (sockets.contains("front") || sockets.contains("rear")) {
      notes.add("patch panels count as switches, since the list does not say how they are wired");
    }
    return true;
  }

  private @Nullable Double weight(Row row) {
    // A data frame, which has a header, writes NaN for a gap. Without one it is a failed sum.
    if (hasHeader() && Numbers.isMissing(row.text(WEIGHT))) {
      notes.add(Notes.MISSING_WEIGHTS);
      return null;
    }
    return row.has(WEIGHT) ? row.number(WEIGHT) : null;
  }

  private static End end(Row row, Column node, Column port) {
    if (row.text(node).equals("-")) {
      throw row.bad("the " + node.name() + " is '-', which is no name");
    }
    return new End(row.text(node), row.has(port) ? row.text(port) : null);
  }

  private @Nullable Double amount(Row row, Column column, Quantity quantity, String unit) {
    if (!row.has(column) || Numbers.isMissing(row.text(column))) {
      return null;
    }
    String text = row.plain(column);
    if (unit.isEmpty() && Numbers.isPlain(text)) {
      notes.add("the %s is taken to be in %s".formatted(column.name(), quantity.usualUnit()));
    }
    return quantity.parse(row.place(), text, unit.isEmpty() ? quantity.usualUnit() : unit);
  }

  /** Each side with each thing, in either order: "source port" and "port A". */
  private static List<String> joined(String sides, String things) {
    List<String> headings = new ArrayList<>();
    for (String thing : words(things)) {
      for (String side : words(sides)) {
        headings.add(side.concat(thing));
        headings.add(thing.concat(side));
      }
    }
    return headings;
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}
