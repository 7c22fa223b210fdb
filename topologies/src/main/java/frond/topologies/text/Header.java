package frond.topologies.text;

import frond.topologies.text.Column.Presence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Tells a table's titles and header from its rows. A line whose names come up again further down is
 * always a row, so a node may be called "source", and a typing error on line 1 is still reported.
 */
final class Header {
  static final int ABSENT = -1;

  private static final int MOST_LINES = 20;

  private Header() {}

  /** The number of lines above the first row. */
  static int linesAbove(List<Line> lines, List<Column> columns) {
    int above = 0;
    for (int at = 0; at < Math.min(MOST_LINES, lines.size()); at++) {
      Line line = lines.get(at);
      List<Line> rest = lines.subList(at + 1, lines.size());
      boolean fits = fits(line, columns);
      if (isHeader(line, columns) && !(fits && recurs(line, rest))) {
        return at + 1;
      }
      if (fits && at == above && standsOverNumbers(line, rest)) {
        above++;
      } else if (recurs(line, rest)) {
        if (fits) {
          break;
        }
      } else if (!fits
          && at == above
          && !endsInALaterName(line, rest)
          && rest.stream().anyMatch(row -> fits(row, columns))) {
        above++;
      }
    }
    return above;
  }

  /** Whether the line names every required column, any two columns, or a column of numbers. */
  static boolean isHeader(Line line, List<Column> columns) {
    return names(line, columns)
        || (hasNoNumber(line) && columns.stream().filter(c -> find(line, c) != ABSENT).count() > 1)
        || (line.size() >= required(columns).size()
            && !fits(line, columns)
            && columns.stream().anyMatch(column -> namesLaterColumn(line, column)));
  }

  private static boolean namesLaterColumn(Line line, Column column) {
    return (column.numeric() || column.presence() == Presence.ONLY_BY_HEADING)
        && find(line, column) >= 2;
  }

  /** Whether the line under a header is like ",,ms,Gbit/s". */
  static boolean givesUnits(Line line) {
    return line.cell(0).isEmpty()
        && line.cells().stream().allMatch(cell -> cell.chars().noneMatch(Character::isDigit))
        && line.cell(1).isEmpty();
  }

  /** Whether the line names every required column, and holds no number. */
  static boolean names(Line line, List<Column> columns) {
    return required(columns).stream().allMatch(column -> find(line, column) != ABSENT)
        && hasNoNumber(line);
  }

  private static boolean hasNoNumber(Line line) {
    return line.cells().stream().noneMatch(Numbers::isNumber);
  }

  /** Whether the line would do as a row of a table without a header. */
  static boolean fits(Line line, List<Column> columns) {
    List<Column> placed = placed(columns);
    for (int at = 0; at < placed.size(); at++) {
      String cell = line.cell(at);
      Column column = placed.get(at);
      if (cell.isEmpty()
          ? column.presence() == Presence.REQUIRED
          : column.numeric() && !Numbers.isNumber(cell)) {
        return false;
      }
    }
    return line.size() <= placed.size();
  }

  /** Each column's position in a table without a header. */
  static int[] positions(List<Column> columns) {
    List<Column> placed = placed(columns);
    return columns.stream().mapToInt(placed::indexOf).toArray();
  }

  /** Between spaces, "delay (us)" is cut in two; this joins it again. */
  static Line withRemarksJoined(Line header) {
    List<String> cells = new ArrayList<>();
    for (String cell : header.cells()) {
      if (!cells.isEmpty() && (cell.startsWith("(") || cell.startsWith("["))) {
        cells.set(cells.size() - 1, cells.get(cells.size() - 1) + " " + cell);
      } else {
        cells.add(cell);
      }
    }
    return new Line(header.place(), cells);
  }

  /**
   * Each column's position under a header. Required ones that it does not name keep their order.
   */
  static int[] positions(Line header, List<Column> columns) {
    int[] positions = columns.stream().mapToInt(column -> find(header, column)).toArray();
    int[] unnamed =
        IntStream.range(0, positions.length)
            .filter(
                at -> positions[at] == ABSENT && columns.get(at).presence() == Presence.REQUIRED)
            .toArray();
    if (unnamed.length == 0) {
      return positions;
    }
    int[] free =
        IntStream.range(0, header.size())
            .filter(at -> !header.cell(at).isEmpty())
            .filter(at -> Arrays.stream(positions).noneMatch(position -> position == at))
            .toArray();
    // Columns past a named later one are remarks; with more before it, any choice is a guess.
    int next =
        Arrays.stream(positions, unnamed[unnamed.length - 1], positions.length)
            .filter(position -> position != ABSENT)
            .min()
            .orElse(header.size());
    long before = Arrays.stream(free).filter(at -> at < next).count();
    if (free.length > unnamed.length && before != unnamed.length) {
      String name = columns.get(unnamed[0]).name();
      throw header
          .place()
          .bad("cannot tell which column is the %s; head it '%s'".formatted(name, name));
    }
    for (int at = 0; at < Math.min(unnamed.length, free.length); at++) {
      positions[unnamed[at]] = free[at];
    }
    return positions;
  }

  static List<Column> placed(List<Column> columns) {
    return columns.stream().filter(c -> c.presence() != Presence.ONLY_BY_HEADING).toList();
  }

  private static List<Column> required(List<Column> columns) {
    return columns.stream().filter(column -> column.presence() == Presence.REQUIRED).toList();
  }

  private static int find(Line line, Column column) {
    List<String> keys = line.cells().stream().map(Column::key).toList();
    return column.headings().stream()
        .mapToInt(keys::indexOf)
        .filter(position -> position != ABSENT)
        .findFirst()
        .orElse(ABSENT);
  }

  /**
   * Whether one of the line's first two cells, or one like it but for digits, is in a later row.
   */
  private static boolean recurs(Line line, List<Line> rest) {
    Set<String> stems = new HashSet<>();
    IntStream.range(0, Math.min(2, line.size())).forEach(at -> stems.add(stem(line.cell(at))));
    return rest.stream()
        .filter(row -> !row.cells().equals(line.cells()))
        .anyMatch(row -> stems.contains(stem(row.cell(0))) || stems.contains(stem(row.cell(1))));
  }

  /** True of "New York Boston" above "Boston Albany": a row whose name has a space, no title. */
  private static boolean endsInALaterName(Line line, List<Line> rest) {
    List<String> words = line.cells().stream().filter(cell -> !Numbers.isNumber(cell)).toList();
    String last = words.size() == 3 || words.size() == 4 ? words.get(words.size() - 1) : "";
    return !last.isEmpty()
        && rest.stream().anyMatch(row -> row.cell(0).equals(last) || row.cell(1).equals(last));
  }

  private static String stem(String cell) {
    int end = cell.length();
    while (end > 0 && Character.isDigit(cell.charAt(end - 1))) {
      end--;
    }
    return cell.isEmpty() ? "\n" : cell.substring(0, end);
  }

  private static boolean standsOverNumbers(Line line, List<Line> rest) {
    return rest.size() > 1
        && hasNoNumber(line)
        && rest.stream().allMatch(row -> row.cells().stream().allMatch(Numbers::isNumber));
  }
}
