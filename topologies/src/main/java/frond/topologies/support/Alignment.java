package frond.topologies.support;

import java.util.List;
import java.util.function.IntPredicate;

/** Sets cells of text in columns, for a terminal. */
public final class Alignment {
  private static final String GAP = "  ";

  private Alignment() {}

  /**
   * A line for each row, with two spaces before each column.
   *
   * @param rows at least one, all of the same length
   * @param toTheRight which columns are set to the right
   */
  public static List<String> lines(List<List<String>> rows, IntPredicate toTheRight) {
    List<StringBuilder> lines = rows.stream().map(row -> new StringBuilder()).toList();
    for (int column = 0; column < rows.get(0).size(); column++) {
      append(rows, column, toTheRight.test(column), lines);
    }
    return lines.stream().map(line -> line.toString().stripTrailing()).toList();
  }

  private static void append(
      List<List<String>> rows, int column, boolean right, List<StringBuilder> lines) {
    int width = rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
    for (int row = 0; row < rows.size(); row++) {
      String cell = rows.get(row).get(column);
      String padding = " ".repeat(width - cell.length());
      lines.get(row).append(GAP).append(right ? padding + cell : cell + padding);
    }
  }
}
