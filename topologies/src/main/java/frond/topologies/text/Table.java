package frond.topologies.text;

import frond.topologies.support.BadInputException;
import frond.topologies.text.Column.Presence;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as a person types it or a spreadsheet saves it. Cells are parted by spaces, tabs, commas,
 * semicolons or bars, and may be quoted. Titles, a header, comments and empty rows may be there or
 * not. With a header the columns may come in any order; without one, in the order asked for.
 */
public final class Table {
  private final List<Column> columns;

  private final @Nullable Line header;
  private final @Nullable Line units;
  private final int[] positions;
  private final List<Row> rows = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final NumberStyle style;

  private Table(Source source, List<Column> columns) {
    this.columns = columns;
    String text = Separator.tidy(source.textOfLines());
    Separator separator = Separator.of(text, columns);
    style = new NumberStyle(separator, this::numericCells);
    List<Line> lines = withoutMargin(separator.split(source.name(), text, /* lenient= */ false));
    int above = Header.linesAbove(lines, columns);
    boolean headed = above > 0 && Header.isHeader(lines.get(above - 1), columns);
    Line top = headed ? lines.get(above - 1) : null;
    header = top != null && separator == Separator.SPACES ? Header.withRemarksJoined(top) : top;
    units =
        headed && above < lines.size() && Header.givesUnits(lines.get(above))
            ? lines.get(above)
            : null;
    positions = header == null ? Header.positions(columns) : Header.positions(header, columns);
    for (Line title : lines.subList(0, headed ? above - 1 : above)) {
      notes.add(headingNote(title.place(), String.join(" ", title.cells())));
    }
    for (Line line : lines.subList(units == null ? above : above + 1, lines.size())) {
      if (top == null || !line.cells().equals(top.cells())) {
        rows.add(new Row(line));
      }
    }
  }

  public static Table read(Path file, Column... columns) {
    return read(Source.of(file), columns);
  }

  /** Reads the table; every row is sure to have the required columns. */
  public static Table read(Source source, Column... columns) {
    Table table = new Table(source, List.of(columns));
    table.rows.forEach(Row::check);
    table.adoptLastColumn();
    table.noteUnusedColumns();
    return table;
  }

  /** The first lines as cells, from which to tell what kind of table this is, if it is one. */
  public static Sample sample(Source source, Column... columns) {
    String text = Separator.sample(Separator.tidy(source.head()));
    List<Line> lines = Separator.of(text, List.of(columns)).split("", text, /* lenient= */ true);
    long fitting = lines.stream().filter(line -> Header.fits(line, List.of(columns))).count();
    boolean headed = lines.stream().anyMatch(line -> Header.names(line, List.of(columns)));
    return new Sample(lines.size(), fitting, headed);
  }

  /**
   * How the start of a file suits some columns.
   *
   * @param fitting the lines that would do as rows without a header
   * @param headed whether a line names every required column
   */
  public record Sample(int lines, long fitting, boolean headed) {
    public boolean mostlyFits() {
      return headed || 2 * fitting >= lines;
    }
  }

  public boolean hasHeader() {
    return header != null;
  }

  public List<Row> rows() {
    return List.copyOf(rows);
  }

  /** What was left out, for the user. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** The column's heading as the file spells it, with any unit under it, or the empty text. */
  public String heading(Column column) {
    return header == null
        ? ""
        : cell(header, column) + (units == null ? "" : " " + cell(units, column));
  }

  /** The note for a line above the first row. */
  public static String headingNote(Place place, String text) {
    return "line %d is taken for a heading and left out: %s"
        .formatted(place.line(), Source.quote(text));
  }

  /** Drops the empty columns to the left of a table that does not start in the first. */
  private static List<Line> withoutMargin(List<Line> lines) {
    int margin =
        lines.stream().filter(line -> line.size() > 1).mapToInt(Table::margin).min().orElse(0);
    return margin == 0 ? lines : lines.stream().map(line -> shifted(line, margin)).toList();
  }

  private static int margin(Line line) {
    return (int) line.cells().stream().takeWhile(String::isEmpty).count();
  }

  private static Line shifted(Line line, int margin) {
    int start = Math.min(margin, margin(line));
    return new Line(line.place(), line.cells().subList(start, line.size()));
  }

  /** Numbers under an unknown last heading are what they would be without a header. */
  private void adoptLastColumn() {
    Line headings = header;
    List<Column> placed = Header.placed(columns);
    int last = placed.size() - 1;
    int index = columns.indexOf(placed.get(last));
    if (headings != null
        && headings.size() == placed.size()
        && positions[index] == Header.ABSENT
        && Arrays.stream(positions).noneMatch(position -> position == last)
        && rows.stream().allMatch(row -> Numbers.isNumber(row.line.cell(last)))) {
      positions[index] = last;
      notes.add(
          "the column %s is read as the %s"
              .formatted(Source.quote(headings.cell(last)), placed.get(last).name()));
    }
  }

  private void noteUnusedColumns() {
    Line headings = header;
    if (headings != null) {
      String unused =
          IntStream.range(0, headings.size())
              .filter(at -> Arrays.stream(positions).noneMatch(position -> position == at))
              .mapToObj(headings::cell)
              .filter(heading -> !heading.isEmpty())
              .map(Source::quote)
              .collect(Collectors.joining(", "));
      if (!unused.isEmpty()) {
        notes.add("columns left out: " + unused);
      }
    }
  }

  private String cell(Line line, Column column) {
    int position = positions[columns.indexOf(column)];
    return position == Header.ABSENT ? "" : line.cell(position);
  }

  private Stream<String> numericCells() {
    return columns.stream()
        .filter(column -> column.numeric() || column.presence() == Presence.ONLY_BY_HEADING)
        .flatMap(column -> rows.stream().map(row -> row.text(column)));
  }

  /** One row. */
  public final class Row {
    private final Line line;

    private Row(Line line) {
      this.line = line;
    }

    public Place place() {
      return line.place();
    }

    /** An error that names the file and this row's line. */
    public BadInputException bad(String cause) {
      return line.place().bad(cause);
    }

    public boolean has(Column column) {
      return !text(column).isEmpty();
    }

    /** The cell, or the empty text where an optional one is missing. */
    public String text(Column column) {
      return cell(line, column);
    }

    /** The cell as a finite number. */
    public double number(Column column) {
      return place().number(column.name(), plain(column));
    }

    /** The cell as a whole number from 0 up. */
    public int count(Column column) {
      return place().count(column.name(), plain(column));
    }

    /** The cell, with a number that it may be rewritten as programs write it. */
    public String plain(Column column) {
      return style.plain(place(), column.name(), text(column));
    }

    private void check() {
      for (Column column : columns) {
        if (column.presence() == Presence.REQUIRED && !has(column)) {
          throw bad("the " + column.name() + " is missing; " + expectation());
        }
        if (Line.isFailedFormula(text(column))) {
          throw bad("the " + column.name() + " is the spreadsheet's error " + text(column));
        }
      }
      if (line.size() > (header == null ? Header.placed(columns).size() : header.size())) {
        throw bad(
            "%d cells are too many; %s, with quotes around a cell that holds the separator%s"
                .formatted(
                    line.size(),
                    expectation(),
                    header == null ? ", or a header should name the columns" : ""));
      }
    }

    private String expectation() {
      if (header != null) {
        return "the header is " + Source.quote(String.join(" ", header.cells()));
      }
      return Header.placed(columns).stream()
          .map(c -> c.presence() == Presence.REQUIRED ? c.name() : "[" + c.name() + "]")
          .collect(Collectors.joining(" ", "a line should be '", "'"));
    }
  }
}
