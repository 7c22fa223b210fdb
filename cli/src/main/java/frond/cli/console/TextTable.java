package frond.cli.console;

import frond.topologies.support.Alignment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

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
    return Alignment.lines(rows, this::isNumeric);
  }

  private boolean isNumeric(int column) {
    return rows.stream().skip(1).map(row -> row.get(column)).allMatch(NUMBER.asMatchPredicate());
  }
}
