package frond.topologies.lists;

import frond.topologies.text.Line;
import frond.topologies.text.Numbers;
import frond.topologies.text.Separator;
import frond.topologies.text.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A table whose headings are mostly the names in one of its columns. It is surely meant for a
 * matrix, so its faults can be named, and its columns may come in any order and letter case.
 */
final class NamedMatrix {
  private static final int FEWEST_NAMES = 3;
  private static final Pattern NO_LETTER = Pattern.compile("[^\\p{L}\\d_]");

  private NamedMatrix() {}

  /** Such a table with its names first and without its remarks; any other lines as they are. */
  static List<Line> inOrder(List<Line> lines, Separator separator) {
    int mostTitles =
        Math.min(AdjacencyMatrixReader.MOST_TITLE_LINES, lines.size() - FEWEST_NAMES - 1);
    for (int top = 0; top <= mostTitles; top++) {
      Line header = lines.get(top);
      List<Line> rows = lines.subList(top + 1, lines.size());
      // Without a corner, each heading stands one cell to the left of its column.
      int shift =
          rows.stream().anyMatch(row -> row.size() > header.size())
                  && rows.stream().anyMatch(row -> key(row.cell(0)).equals(key(header.cell(0))))
              ? 1
              : 0;
      Map<String, Integer> columns = new LinkedHashMap<>();
      for (int at = 0; at < header.size(); at++) {
        if (!header.cell(at).isEmpty() && !Numbers.isNumber(header.cell(at))) {
          columns.put(key(header.cell(at)), at + shift);
        }
      }
      for (int side = 0; side <= header.size() && columns.size() >= FEWEST_NAMES; side++) {
        if (holdsTheNames(rows, side, columns.keySet())) {
          if (separator == Separator.SPACES) {
            requireFullRows(rows);
          }
          columns.values().remove(side);
          List<Line> ordered = new ArrayList<>(lines.subList(0, top));
          ordered.addAll(ordered(header, rows, side, columns));
          return ordered;
        }
      }
    }
    return lines;
  }

  /** Between spaces an empty cell leaves no trace, and moves those after it. */
  private static void requireFullRows(List<Line> rows) {
    for (Line row : rows) {
      if (row.size() <= rows.size()) {
        throw row.place().bad("this row of the matrix is short; write 0 where there is no link");
      }
    }
  }

  private static boolean holdsTheNames(List<Line> rows, int side, Set<String> headings) {
    long named =
        rows.stream().map(row -> key(row.cell(side))).distinct().filter(headings::contains).count();
    return named >= FEWEST_NAMES && named >= rows.size() - 1;
  }

  private static List<Line> ordered(
      Line header, List<Line> rows, int side, Map<String, Integer> columns) {
    int width = Math.max(side, Collections.max(columns.values())) + 1;
    List<Integer> order = new ArrayList<>(List.of(side));
    List<String> names = new ArrayList<>(List.of(""));
    for (Line row : rows) {
      Integer column = columns.remove(key(row.cell(side)));
      if (column == null) {
        throw row.place()
            .bad("the matrix has no column for the row " + Source.quote(row.cell(side)));
      }
      order.add(column);
      names.add(row.cell(side));
    }
    columns.forEach(
        (heading, column) -> {
          if (rows.stream().anyMatch(row -> Numbers.isNumber(row.cell(column)))) {
            throw header
                .place()
                .bad("the matrix has no row for the column " + Source.quote(heading));
          }
        });
    List<Line> ordered = new ArrayList<>(List.of(new Line(header.place(), names)));
    for (Line row : rows) {
      if (row.size() > width) {
        throw row.place().bad("this row of the matrix has more cells than there are columns");
      }
      List<String> cells = order.stream().map(row::cell).toList();
      for (String cell : cells.subList(1, cells.size())) {
        if (!AdjacencyMatrixReader.isEntry(cell)) {
          throw row.place().bad("the matrix's entry " + Source.quote(cell) + " is not a number");
        }
      }
      ordered.add(new Line(row.place(), cells));
    }
    return ordered;
  }

  /** R writes a full stop for each space or sign in a heading. */
  private static String key(String name) {
    return NO_LETTER.matcher(name.toLowerCase(Locale.ROOT)).replaceAll(".");
  }
}
