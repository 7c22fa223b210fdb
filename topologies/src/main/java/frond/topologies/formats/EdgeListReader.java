package frond.topologies.formats;

import frond.topologies.model.Arc;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.text.Column;
import frond.topologies.text.Numbers;
import frond.topologies.text.Quantity;
import frond.topologies.text.Source;
import frond.topologies.text.Table;
import frond.topologies.text.Table.Row;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code A B [WEIGHT]} on each line, as typed, or from SNAP, NetworkX or a spreadsheet. */
final class EdgeListReader {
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
  private static final Column FROM_PORT =
      Column.text("source port", "srcport fromport port1 porta").onlyByHeading();
  private static final Column TO_PORT =
      Column.text("target port", "dstport toport destinationport port2 portb").onlyByHeading();

  private static final Pattern PYTHON_DICTIONARY = Pattern.compile("(?md)\\{(?:'[^{\\n]*)?} *$");
  private static final Pattern PYTHON_WEIGHT = Pattern.compile("'(?:weight|cost)': ([^,}]+)");

  private final Draft draft;
  private final Table table;
  private final boolean weightsAreLatencies;

  private EdgeListReader(Source source, Draft draft) {
    this.draft = draft;
    // Rocketfuel's two kinds of file differ only in their names.
    weightsAreLatencies = source.stem().contains("latencies") && source.name().endsWith(".intra");
    table =
        Table.read(
            withoutDictionaries(source),
            Column.FROM,
            Column.TO,
            WEIGHT,
            DELAY,
            BANDWIDTH,
            FROM_PORT,
            TO_PORT);
  }

  static void read(Source source, Draft draft) {
    new EdgeListReader(source, draft).readRows();
  }

  /** NetworkX ends each line with the link's attributes, as in {@code a b {'weight': 3}}. */
  private static Source withoutDictionaries(Source source) {
    if (!PYTHON_DICTIONARY.matcher(source.head()).find()) {
      return source;
    }
    String text = PYTHON_DICTIONARY.matcher(source.text()).replaceAll(EdgeListReader::weightIn);
    return Source.of(source.name(), text);
  }

  private static String weightIn(MatchResult dictionary) {
    Matcher weight = PYTHON_WEIGHT.matcher(dictionary.group());
    return weight.find() ? Matcher.quoteReplacement(weight.group(1)) : "";
  }

  private void readRows() {
    draft.expectLoneArcs();
    table.notes().forEach(draft.notes()::add);
    List<Row> rows = table.rows();
    String delayUnit = Quantity.DELAY.unitIn(table.heading(DELAY));
    String bandwidthUnit = Quantity.BANDWIDTH.unitIn(table.heading(BANDWIDTH));
    for (Row row : rows) {
      Double weight = row.has(WEIGHT) ? row.number(WEIGHT) : null;
      Double delay =
          weightsAreLatencies
              ? amount(row, WEIGHT, Quantity.DELAY, "ms")
              : amount(row, DELAY, Quantity.DELAY, delayUnit);
      Double rate = amount(row, BANDWIDTH, Quantity.BANDWIDTH, bandwidthUnit);
      Arc arc = new Arc(weight, delay, rate == null || rate == 0 ? null : rate);
      End from = end(row, Column.FROM, FROM_PORT);
      End to = end(row, Column.TO, TO_PORT);
      draft.add(new LinkDraft(row.place(), from, to, Direction.ARC, arc, arc));
    }
    noteLookalikes(rows);
    noteLoneFirstRow(rows);
  }

  /** Nothing declares a node here, so a slip of the finger makes a new one. */
  private void noteLookalikes(List<Row> rows) {
    Map<String, String> byLook = new HashMap<>();
    List<String> pairs = new ArrayList<>();
    for (String name : rows.stream().flatMap(EdgeListReader::ends).distinct().toList()) {
      String look = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
      String other =
          byLook.putIfAbsent(
              look.endsWith(".") ? look.substring(0, look.length() - 1) : look, name);
      if (other != null) {
        pairs.add(other + " / " + name);
      }
    }
    draft.notes().list("names that differ only in letter case or a full stop, kept apart", pairs);
  }

  /** A header in words that frond does not know looks just like a link. */
  private void noteLoneFirstRow(List<Row> rows) {
    if (rows.size() > 2 && table.heading(Column.FROM).isEmpty() && !rows.get(0).has(WEIGHT)) {
      List<String> first = ends(rows.get(0)).toList();
      if (rows.stream().skip(1).flatMap(EdgeListReader::ends).noneMatch(first::contains)) {
        draft
            .notes()
            .add(
                "line %d links two nodes that occur nowhere else; if it is a heading, start it with #"
                    .formatted(rows.get(0).place().line()));
      }
    }
  }

  private static Stream<String> ends(Row row) {
    return Stream.of(row.text(Column.FROM), row.text(Column.TO));
  }

  private End end(Row row, Column node, Column port) {
    draft.node(row.place(), row.text(node));
    return new End(row.text(node), row.has(port) ? row.text(port) : null);
  }

  private @Nullable Double amount(Row row, Column column, Quantity quantity, String unit) {
    if (!row.has(column)) {
      return null;
    }
    String text = row.plain(column);
    if (unit.isEmpty() && Numbers.isPlain(text)) {
      draft
          .notes()
          .add("the %s is taken to be in %s".formatted(column.name(), quantity.usualUnit()));
    }
    return quantity.parse(row.place(), text, unit.isEmpty() ? quantity.usualUnit() : unit);
  }
}
