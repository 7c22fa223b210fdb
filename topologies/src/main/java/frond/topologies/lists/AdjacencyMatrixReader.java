package frond.topologies.lists;

import frond.topologies.model.Arc;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.Notes;
import frond.topologies.text.Line;
import frond.topologies.text.NumberStyle;
import frond.topologies.text.Numbers;
import frond.topologies.text.Place;
import frond.topologies.text.Separator;
import frond.topologies.text.Source;
import frond.topologies.text.Table;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A square of numbers, as NumPy, pandas, MATLAB, R or a spreadsheet saves it, with names across the
 * top, down the side, both or neither. A small one can look like an edge list, so without matching
 * names it must be symmetric or have an empty diagonal.
 *
 * <p>Where no cell is empty, 0 or the like, {@code 999} or a symmetric {@code -1} is no link, with
 * a note. A matrix with both {@code inf} and 0 off its diagonal is refused. Links that are all 1
 * have no weights.
 */
public final class AdjacencyMatrixReader {
  static final int MOST_TITLE_LINES = 20;
  private static final Pattern INFINITE = Pattern.compile("(?i)\\+?inf(inity)?|∞");
  private static final Pattern NOTHING =
      Pattern.compile("(?i)|[-–—.x]|false|[-+]?0*+[.,]?0*+(e[-+]?\\d++)?");
  private static final Pattern POSITION = Pattern.compile("(?:V|Var|X)?\\d++");
  private static final Pattern NINES = Pattern.compile("9{3,}+(\\.0*+)?");
  private static final Pattern BRACKETED =
      Pattern.compile("\\s*+(?:\\w++ ?= ?)?(?:[\\w.]++\\()?\\[");

  private final Separator separator;
  private final List<Line> titles;
  private final List<Line> rows;
  private final int size;

  /** 1 if each row starts with its name, else 0. */
  private final int margin;

  private final List<String> top;
  private final List<String> side;

  /** For each row's node, the position of its column. */
  private final int[] columns;

  private AdjacencyMatrixReader(Separator separator, List<Line> lines, int start, int margin) {
    this.separator = separator;
    this.margin = margin;
    rows = lines.subList(start, lines.size());
    size = rows.size();
    List<String> above = start == 0 ? List.of() : lines.get(start - 1).cells();
    boolean headed = above.size() == size || above.size() == size + margin;
    top = headed ? above.subList(above.size() - size, above.size()) : List.of();
    titles = lines.subList(0, headed ? start - 1 : start);
    side = margin == 0 ? List.of() : rows.stream().map(row -> row.cell(0)).toList();
    columns =
        namesMatch()
            ? side.stream().mapToInt(top::indexOf).toArray()
            : IntStream.range(0, size).toArray();
  }

  public static boolean recognises(Source source) {
    return find(source).isPresent();
  }

  public static void read(Source source, Draft draft) {
    find(source).orElseThrow().fill(draft);
  }

  private static Optional<AdjacencyMatrixReader> find(Source source) {
    if (isLongAndNarrow(source.head())) {
      return Optional.empty();
    }
    String text = withoutBrackets(Separator.tidy(source.textOfLines()));
    for (Separator separator : Separator.values()) {
      List<Line> lines =
          separator.occursIn(text)
              ? NamedMatrix.inOrder(
                  separator.split(source.name(), text, /* lenient= */ true), separator)
              : List.of();
      int width = lines.stream().skip(lines.size() / 2).mapToInt(Line::size).max().orElse(0);
      for (int start = 0; start <= Math.min(MOST_TITLE_LINES, lines.size() - 2); start++) {
        for (int margin = 1; margin >= 0; margin--) {
          // Under names, a spreadsheet leaves empty cells out at the end of a row.
          int size = lines.size() - start;
          if (width == size + margin || (start > 0 && lines.get(start - 1).size() == size + 1)) {
            var matrix = new AdjacencyMatrixReader(separator, lines, start, margin);
            if (matrix.isSquare() && matrix.isNoList()) {
              return Optional.of(matrix);
            }
          }
        }
      }
    }
    return Optional.empty();
  }

  /** Spares an edge list the search: a row has a character or more for each row. */
  private static boolean isLongAndNarrow(String head) {
    List<String> lines = Separator.tidy(head).lines().filter(line -> !line.isBlank()).toList();
    return lines.size()
        > MOST_TITLE_LINES + lines.stream().mapToInt(String::length).max().orElse(0);
  }

  /** A matrix as Python, MATLAB or R prints it, with each row on a line. */
  private static String withoutBrackets(String text) {
    if (text.contains("[1,]")) {
      return text.replaceAll("\\[,?(\\d++),?]", "$1");
    }
    Matcher opening = BRACKETED.matcher(text);
    return opening.lookingAt()
        ? text.substring(opening.end())
            .replaceAll("(?:][ ,]*+|;)(?=\\h*+[\\[\\d])", "\n")
            .replaceAll("[\\[\\](),;]", " ")
        : text;
  }

  private boolean namesMatch() {
    Set<String> names = new HashSet<>(side);
    return names.size() == size && names.equals(new HashSet<>(top));
  }

  private boolean isSquare() {
    boolean mayBeShort = separator != Separator.SPACES;
    return rows.stream()
            .allMatch(
                row -> row.size() == size + margin || (mayBeShort && row.size() < size + margin))
        && cells().allMatch(AdjacencyMatrixReader::isEntry);
  }

  static boolean isEntry(String cell) {
    return isEmpty(cell) || Numbers.isNumber(cell) || cell.equalsIgnoreCase("true");
  }

  private boolean isNoList() {
    // Rows of numbers above the square would be links; a lone number may count the nodes.
    if (titles.stream()
        .anyMatch(
            line ->
                line.size() > 1
                    && Numbers.isNumber(line.cell(line.size() - 1))
                    && line.size() >= size)) {
      return false;
    }
    // An empty corner heads the names of rows and columns that are numbers.
    List<String> first = rows.get(0).cells();
    if (margin == 0
        && !Numbers.isNumber(first.get(0))
        && (isCounting(first.subList(1, first.size()))
            || (size > 3 && !first.get(0).equals(cell(1, 1))))) {
      return false;
    }
    if (namesMatch()
        && (size > 2
            || (hasEmptyDiagonal() && (isCounting(top) || !Numbers.isNumber(top.get(0)))))) {
      return true;
    }
    boolean topIsRow = top.stream().anyMatch(Numbers::isNumber) && !isCounting(top);
    boolean sideIsColumn = side.stream().anyMatch(Numbers::isNumber) && !isCounting(side);
    if (size < 3 || topIsRow || sideIsColumn || LinkTable.isHeader(top) || !namesAgree()) {
      return false;
    }
    if (size > 3) {
      return hasEmptyDiagonal() || isSymmetric();
    }
    boolean bits = cells().allMatch(cell -> isEmpty(cell) || isOne(cell));
    boolean whole =
        margin > 0 || !top.isEmpty() || rows.stream().allMatch(row -> row.size() == size);
    if (whole && hasEmptyDiagonal() && !bits && !isSymmetric() && margin == 0 && top.isEmpty()) {
      throw rows.get(0)
          .place()
          .bad(
              "these three lines may be an adjacency matrix or three links; put the nodes' names above a matrix, or 'source target weight' above links");
    }
    return whole
        && (hasEmptyDiagonal() ? !isCounting(top) || bits || isSymmetric() : bits && isSymmetric());
  }

  /** R numbers the rows or the columns that have no names, and respells the columns' names. */
  private boolean namesAgree() {
    return isCounting(top)
        || isCounting(side)
        || top.isEmpty()
        || side.isEmpty()
        || IntStream.range(0, size)
            .allMatch(at -> top.get(at).endsWith(side.get(at).replaceAll("[^\\p{L}\\d_]", ".")));
  }

  private static boolean isCounting(List<String> names) {
    if (names.isEmpty() || !names.stream().allMatch(POSITION.asMatchPredicate())) {
      return false;
    }
    int first = names.get(0).endsWith("0") ? 0 : 1;
    return IntStream.range(0, names.size())
        .allMatch(
            at -> names.get(at).replaceFirst("\\D+", "").equals(Integer.toString(first + at)));
  }

  private boolean hasEmptyDiagonal() {
    return IntStream.range(0, size).allMatch(at -> isEmpty(cell(at, at)));
  }

  private boolean isSymmetric() {
    return IntStream.range(0, size)
        .allMatch(
            row ->
                IntStream.range(0, row)
                    .allMatch(column -> same(cell(row, column), cell(column, row))));
  }

  private static boolean same(String one, String other) {
    return one.equals(other)
        || (isEmpty(one) && isEmpty(other))
        || (Numbers.isPlain(one)
            && Numbers.isPlain(other)
            && Double.parseDouble(one) == Double.parseDouble(other));
  }

  private void fill(Draft draft) {
    titles.forEach(
        line -> draft.notes().add(Table.headingNote(line.place(), String.join(" ", line.cells()))));
    List<String> names = names();
    IntStream.range(0, size).forEach(at -> draft.declare(rows.get(at).place(), names.get(at)));
    Predicate<String> isLink = linkTest(draft.notes());
    boolean weighted = !cells().filter(isLink).allMatch(AdjacencyMatrixReader::isOne);
    boolean symmetric = isSymmetric();
    NumberStyle style = new NumberStyle(separator, this::cells);
    for (int row = 0; row < size; row++) {
      Place place = rows.get(row).place();
      for (int column = symmetric ? row : 0; column < size; column++) {
        String cell = cell(row, column);
        if (isLink.test(cell) && !(row == column && isEmpty(cell))) {
          Double weight =
              weighted ? place.number("weight", style.plain(place, "weight", cell)) : null;
          Direction direction = symmetric ? Direction.BOTH : Direction.ARC;
          draft.add(
              LinkDraft.of(
                  place,
                  names.get(row),
                  names.get(column),
                  direction,
                  new Arc(weight, null, null)));
        }
      }
    }
  }

  private List<String> names() {
    if (!side.isEmpty()
        && (top.isEmpty() || namesMatch() || isCounting(top) || !isCounting(side))) {
      return side;
    }
    return top.isEmpty() ? IntStream.range(0, size).mapToObj(Integer::toString).toList() : top;
  }

  /** Where no other cell says "no link", programs say it with 999 or, both ways, with -1. */
  private Predicate<String> linkTest(Notes notes) {
    if (cells().anyMatch(INFINITE.asMatchPredicate())) {
      for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
          if (row != column && isEmpty(cell(row, column)) && Numbers.isNumber(cell(row, column))) {
            throw rows.get(row)
                .place()
                .bad("beside inf, 0 may be a weight or no link; use one of them for no link");
          }
        }
      }
    }
    Predicate<String> filled = cell -> !isEmpty(cell);
    if (cells().filter(filled).count() < (long) size * (size - 1)) {
      return filled;
    }
    boolean symmetric = isSymmetric();
    Optional<String> none =
        cells()
            .filter(cell -> NINES.matcher(cell).matches() || (symmetric && cell.equals("-1")))
            .max(Comparator.comparing(String::length));
    none.ifPresent(
        mark -> notes.add(Source.quote(mark) + " is taken to mean that there is no link"));
    return filled.and(cell -> !cell.equals(none.orElse("")));
  }

  private String cell(int row, int column) {
    return rows.get(row).cell(margin + columns[column]);
  }

  private Stream<String> cells() {
    return rows.stream().flatMap(row -> row.cells().stream().skip(margin));
  }

  private static boolean isEmpty(String cell) {
    return NOTHING.matcher(cell).matches()
        || Numbers.isMissing(cell)
        || INFINITE.matcher(cell).matches();
  }

  private static boolean isOne(String cell) {
    return cell.equalsIgnoreCase("true")
        || (Numbers.isPlain(cell) && Double.parseDouble(cell) == 1);
  }
}
