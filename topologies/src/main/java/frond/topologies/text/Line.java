package frond.topologies.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line of a file, cut into cells. */
public record Line(Place place, List<String> cells) {
  /** What follows the # in a spreadsheet's cell whose formula failed, which is no comment. */
  static final String FAILED_FORMULA = "(?:N/A|REF!|DIV/0!|VALUE!|NAME\\?|NUM!|NULL!)";

  private static final Pattern WORD = Pattern.compile("\"((?:[^\"]++|\"\")*+)\"(?!\\H)|\\H++");

  /** The lines that hold anything, cut at spaces. {@code #} starts a comment; quotes group. */
  public static List<Line> words(Source source) {
    return words(source.name(), source.textOfLines());
  }

  static List<Line> words(String source, String text) {
    List<Line> lines = new ArrayList<>();
    Matcher word = WORD.matcher("");
    long number = 0;
    for (var rest = text.lines().iterator(); rest.hasNext(); ) {
      number++;
      List<String> cells = new ArrayList<>();
      for (word.reset(rest.next()); word.find() && !startsComment(word.group()); ) {
        cells.add(word.group(1) == null ? word.group() : word.group(1).replace("\"\"", "\""));
      }
      if (!cells.isEmpty()) {
        lines.add(new Line(new Place(source, number), List.copyOf(cells)));
      }
    }
    return lines;
  }

  static boolean isFailedFormula(String cell) {
    return cell.startsWith("#") && cell.matches("#" + FAILED_FORMULA);
  }

  private static boolean startsComment(String word) {
    return word.startsWith("#") && !isFailedFormula(word);
  }

  public int size() {
    return cells.size();
  }

  /** A cell, or the empty text past the line's end. */
  public String cell(int index) {
    return index < cells.size() ? cells.get(index) : "";
  }
}
