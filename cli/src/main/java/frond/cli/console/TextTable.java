package frond.cli.console;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Rows in aligned columns, under headings. A column of numbers is set to the right. */
public final class TextTable {
  private static final Pattern NUMBER = Pattern.compile("~?[-+]?[\\d,.]*%?|inf");

  private final List<List<String>> rows = new ArrayList<>();

  public TextTable(String... headings) {
    rows.add(List.of(headings));
  }

  /** Adds a row with one cell for each heading. */
  public void add(Object... cells) {
    if (cells.length != rows.get(0).size()) {
      throw new IllegalArgumentException(cells.length + " cells under " + rows.get(0));
    }
    rows.add(Arrays.stream(cells).map(cell -> Text.printable(cell.toString())).toList());
  }

  /** The headings and the rows, indented by two spaces. */
  public List<String> lines() {
    List<StringBuilder> lines = rows.stream().map(row -> new StringBuilder()).toList();
    IntStream.range(0, rows.get(0).size()).forEach(column -> appendColumn(column, lines));
    return lines.stream().map(line -> line.toString().stripTrailing()).toList();
  }

  private void appendColumn(int column, List<StringBuilder> lines) {
    List<String> cells = rows.stream().map(row -> row.get(column)).toList();
    int width = cells.stream().mapToInt(String::length).max().orElseThrow();
    boolean numeric = cells.stream().skip(1).allMatch(NUMBER.asMatchPredicate());
    for (int row = 0; row < cells.size(); row++) {
      String cell = cells.get(row);
      String padding = " ".repeat(width - cell.length());
      lines.get(row).append("  ").append(numeric ? padding + cell : cell + padding);
    }
  }
}
