package frond.topologies.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A table of numbers with names across its top and down its left side. */
public final class Matrix {
  private static final int MOST_TITLE_LINES = 20;

  /** A cell that is not empty. */
  public record Cell(Place place, String row, String column, double value) {}

  private Matrix() {}

  /** The cells, row by row; empty if the text has no such shape. */
  public static Optional<List<Cell>> read(Source source, String what, Predicate<String> isName) {
    String text = Separator.tidy(source.textOfLines());
    for (Separator separator : Separator.values()) {
      List<Line> lines = separator.split(source.name(), text, /* lenient= */ true);
      for (int top = 0; top < Math.min(MOST_TITLE_LINES, lines.size() - 1); top++) {
        List<String> names = namesAcross(lines.get(top), lines.get(top + 1), isName);
        if (names.stream().filter(isName).count() > 1) {
          List<Line> rows = lines.subList(top + 1, lines.size());
          return Optional.of(cells(names, rows, separator, what));
        }
      }
    }
    return Optional.empty();
  }

  /** The corner is any word but a name; between spaces it may be missing. */
  private static List<String> namesAcross(Line top, Line next, Predicate<String> isName) {
    if (!isName.test(next.cell(0))) {
      return List.of();
    }
    if (!isName.test(top.cell(0))) {
      // Not the first row of a list whose source is mistyped.
      boolean overList = next.size() == 3 && top.size() == 3 && Numbers.isNumber(top.cell(2));
      return overList && !top.cell(0).isEmpty() ? List.of() : top.cells().subList(1, top.size());
    }
    return top.size() > 2 && next.size() == top.size() + 1 ? top.cells() : List.of();
  }

  private static List<Cell> cells(
      List<String> names, List<Line> rows, Separator separator, String what) {
    NumberStyle style =
        new NumberStyle(
            separator, () -> rows.stream().flatMap(row -> row.cells().stream().skip(1)));
    List<Cell> cells = new ArrayList<>();
    for (Line row : rows) {
      Place place = row.place();
      int found = row.size() - 1;
      if (found > names.size() || (found < names.size() && separator == Separator.SPACES)) {
        throw place.bad(found + " values stand under " + names.size() + " names");
      }
      for (int at = 0; at < found; at++) {
        String text = row.cell(at + 1);
        if (!text.isEmpty() && !text.equals("-")) {
          double value = place.number(what, style.plain(place, what, text));
          cells.add(new Cell(place, row.cell(0), names.get(at), value));
        }
      }
    }
    return cells;
  }
}
