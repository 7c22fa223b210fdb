package frond.topologies.text;

import frond.topologies.support.BadInputException;
import frond.topologies.text.Column.Presence;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** What stands between the cells of a table. Of two that fit equally well, the earlier wins. */
public enum Separator {
  TAB('\t'),
  SEMICOLON(';'),
  BAR('|'),
  COMMA(','),
  SPACES(' ');

  private static final int SAMPLE_LINES = 200;
  private static final Pattern COMMENT_LINE =
      Pattern.compile("(?md)^ *+(#(?![,;|]|" + Line.FAILED_FORMULA + ")|%|//|```).*");
  private static final Pattern QUOTED_WORD =
      Pattern.compile("(?<!\\S)\"(?:[^\"\\n]++|\"\")*+\"(?!\\S)");
  private static final Pattern DIGITS_AND_MARKS = Pattern.compile("[-+]?\\d[-+\\d.,eE]*+(?<!,)");

  private static final Pattern WIDE_NUMBER =
      Pattern.compile("[０-９](?<![\\p{L}\\p{N}].)[０-９]*+(?!\\p{L})");

  private final char mark;

  Separator(char mark) {
    this.mark = mark;
  }

  /** The text without its comment lines, and with each accented letter and number in one form. */
  public static String tidy(String text) {
    String rows =
        Normalizer.normalize(COMMENT_LINE.matcher(text).replaceAll(""), Normalizer.Form.NFC);
    return WIDE_NUMBER
        .matcher(rows)
        .replaceAll(number -> Normalizer.normalize(number.group(), Normalizer.Form.NFKC));
  }

  /** The separator under which the first lines best fit the columns. */
  static Separator of(String text, List<Column> columns) {
    String sample = sample(text);
    // Marks inside a quoted word part nothing.
    sample = QUOTED_WORD.matcher(sample).replaceAll(Separator::withoutMarks);
    List<Line> words = Line.words("", sample);
    Separator best = SPACES;
    int bestScore = 0;
    for (Separator separator : values()) {
      int score = separator.mayPart(sample, words, columns) ? separator.score(sample, columns) : 0;
      if (score > bestScore) {
        best = separator;
        bestScore = score;
      }
    }
    return best;
  }

  /** The first lines that hold anything. */
  static String sample(String text) {
    return text.lines()
        .filter(line -> !line.isBlank())
        .limit(SAMPLE_LINES)
        .collect(Collectors.joining("\n"));
  }

  private static String withoutMarks(MatchResult word) {
    return Matcher.quoteReplacement(word.group().replaceAll("[,;|\t]", "."));
  }

  private boolean mayPart(String sample, List<Line> words, List<Column> columns) {
    long positions = columns.stream().filter(c -> c.presence() != Presence.ONLY_BY_HEADING).count();
    return switch (this) {
      case SPACES -> true;
      case COMMA -> !words.stream().allMatch(Separator::hasCommasOnlyInNumbers);
      // Tabs and spaces that together part a full row on every line are just white space.
      case TAB ->
          sample.indexOf(mark) >= 0
              && !words.stream()
                  .allMatch(line -> line.size() == positions && Header.fits(line, columns));
      default -> sample.indexOf(mark) >= 0;
    };
  }

  private static boolean hasCommasOnlyInNumbers(Line words) {
    return words.cells().stream()
        .filter(word -> word.contains(","))
        .allMatch(word -> words.size() > 1 && DIGITS_AND_MARKS.matcher(word).matches());
  }

  private int score(String sample, List<Column> columns) {
    long required = columns.stream().filter(c -> c.presence() == Presence.REQUIRED).count();
    int score = 0;
    for (Line line : split("", sample, /* lenient= */ true)) {
      if (line.size() >= required && !(this == SPACES && endsInSeparatedCells(line))) {
        score += Header.fits(line, columns) ? 2 : 1;
        if (Header.names(line, columns)) {
          score += 2 * SAMPLE_LINES;
        }
      }
    }
    return score;
  }

  /** True of "New York,Boston" cut at its space, but not of "Perth,+Australia Darwin 15". */
  private static boolean endsInSeparatedCells(Line words) {
    return !Numbers.isNumber(words.cell(words.size() - 1))
        && words.cells().stream().anyMatch(word -> word.contains(",") || word.contains(";"));
  }

  public boolean occursIn(String text) {
    return text.indexOf(mark) >= 0;
  }

  /** The lines that hold anything, without their empty cells at the end. */
  public List<Line> split(String source, String text, boolean lenient) {
    if (this == SPACES) {
      return Line.words(source, text);
    }
    CSVFormat format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(mark)
            .setIgnoreSurroundingSpaces(true)
            .setLenientEof(lenient)
            .setTrailingData(lenient)
            .get();
    String remark = "(?md) # [^\"\\n" + mark + "]*+$";
    List<Line> lines = new ArrayList<>();
    long next = 1;
    try (CSVParser parser = CSVParser.parse(text.replaceAll(remark, ""), format)) {
      for (CSVRecord record : parser) {
        List<String> cells = trimmed(record.values());
        if (!cells.isEmpty()) {
          lines.add(new Line(new Place(source, next), cells));
        }
        next = parser.getCurrentLineNumber() + 1;
      }
    } catch (IOException | UncheckedIOException e) {
      throw BadInputException.at(source, next, "a quote is not closed at the end of its cell");
    }
    return lines;
  }

  private static List<String> trimmed(String[] values) {
    List<String> cells = Arrays.stream(values).map(c -> c.replace('\u00a0', ' ').strip()).toList();
    int size = cells.size();
    while (size > 0 && cells.get(size - 1).isEmpty()) {
      size--;
    }
    return List.copyOf(cells.subList(0, size));
  }
}
