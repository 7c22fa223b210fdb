package frond.topologies.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Links or waits as people type them: {@code A -> B}, {@code A-B 4} or {@code S1: A → B → C}. Names
 * have hyphens and spaces too, so the whole file decides what is an arrow and what is a name.
 *
 * <p>Where direction counts, an arrow is one-way, and a dash or a double arrow goes both ways.
 * {@code A-B} is a link only if all lines are like it. A list of numbers after an arrow is refused,
 * since the last may be a node or a weight.
 */
public final class Arrows {
  /** What joins two names. An arrow that points left is given the other way round. */
  public enum Kind {
    ONE_WAY,
    BOTH_WAYS,
    DASH
  }

  /**
   * One step of a chain.
   *
   * @param label what stands before the line's colon, such as a site, or the empty text
   * @param weight the number at the end of the chain, or the empty text
   */
  public record Arrow(Place place, String label, String from, String to, Kind kind, String weight) {
    Stream<String> names() {
      return Stream.of(from, to);
    }
  }

  private static final Pattern ANY_SIGN = Pattern.compile("(?i)[-<>=\\u2010-\\u2bff]| wait");
  private static final Pattern NO_NAME = Pattern.compile("^[-–—−=<>]++$|->|<-|=>|[→←↔]");
  private static final Pattern NUMBERED = Pattern.compile(".*\\D \\d+");
  private static final List<String> HEADINGS =
      List.of("source target", "from to", "src dst", "waiter holder");

  private final List<ArrowLine> lines = new ArrayList<>();
  private final boolean waits;

  private Arrows(String source, String text, boolean waits) {
    this.waits = waits;
    long number = 0;
    for (var rest = text.lines().iterator(); rest.hasNext(); ) {
      ArrowLine line = new ArrowLine(new Place(source, ++number), rest.next(), waits);
      if (!line.label().isEmpty() || !line.words().isEmpty()) {
        lines.add(line);
      }
    }
  }

  /** The links, each with any weight; empty if the text is not written with arrows or dashes. */
  public static Optional<List<Arrow>> links(Source source, Consumer<String> notes) {
    return read(source, /* waits= */ false, notes);
  }

  /** The waits, each with any site; empty if the text is not written with arrows or dashes. */
  public static Optional<List<Arrow>> waits(Source source, Consumer<String> notes) {
    return read(source, /* waits= */ true, notes);
  }

  /** Refuses a table's cell that is an arrow or holds one, which would else become a name. */
  public static void requireName(Place place, String cell) {
    if (NO_NAME.matcher(cell).find()) {
      throw place.bad(
          Source.quote(cell) + " is no name; write every line with an arrow, or none of them");
    }
  }

  private static Optional<List<Arrow>> read(Source source, boolean waits, Consumer<String> notes) {
    String sample = Separator.sample(Separator.tidy(source.head()));
    if (!ANY_SIGN.matcher(sample).find() || !new Arrows(source.name(), sample, waits).areArrows()) {
      return Optional.empty();
    }
    String text = Separator.tidy(source.textOfLines());
    return Optional.of(new Arrows(source.name(), text, waits).all(notes));
  }

  private boolean areArrows() {
    int chains = 0;
    for (ArrowLine line : lines) {
      List<Arrow> arrows = line.arrows(false);
      if (!arrows.isEmpty()) {
        chains++;
        boolean mayBeTitle = line.equals(lines.get(0)) && arrows.get(0).kind() == Kind.DASH;
        if (!mayBeTitle && names(arrows).noneMatch(name -> name.contains(" "))) {
          return true;
        }
      }
    }
    return 2 * chains > lines.size() || hyphensAreDashes();
  }

  /** True of "A-B 4" and of "h1-s1", but not of "leaf-1 4" or of a column of host names. */
  private boolean hyphensAreDashes() {
    List<List<Arrow>> rows =
        lines.stream().map(ArrowLine::hyphens).dropWhile(List::isEmpty).toList();
    if (rows.isEmpty() || 2 * rows.size() < lines.size() || rows.stream().anyMatch(List::isEmpty)) {
      return false;
    }
    List<Arrow> arrows = rows.stream().flatMap(List::stream).toList();
    Set<String> starts = arrows.stream().map(Arrow::from).collect(Collectors.toSet());
    return arrows.stream().allMatch(arrow -> shape(arrow.from()) == shape(arrow.to()))
        || (arrows.size() == rows.size()
            && arrows.stream().map(Arrow::to).anyMatch(starts::contains));
  }

  private static int shape(String name) {
    return Numbers.isPlain(name) ? 0 : Math.min(name.length(), 2);
  }

  private List<Arrow> all(Consumer<String> notes) {
    boolean numberedNames =
        lines.stream()
            .flatMap(line -> line.arrows(false).stream())
            .anyMatch(arrow -> NUMBERED.matcher(arrow.from()).matches());
    List<List<Arrow>> chains = new ArrayList<>();
    for (ArrowLine line : lines) {
      List<Arrow> arrows = line.arrows(numberedNames);
      chains.add(arrows.isEmpty() ? line.hyphens() : arrows);
    }
    Set<String> names = chains.stream().flatMap(Arrows::names).collect(Collectors.toSet());
    List<Arrow> all = new ArrayList<>();
    String section = "";
    for (int at = 0; at < lines.size(); at++) {
      ArrowLine line = lines.get(at);
      if (line.words().isEmpty()) {
        section = line.label();
      } else if (all.isEmpty() && isTitle(line, chains.subList(at, chains.size()), names)) {
        notes.accept(Table.headingNote(line.place(), line.typed()));
      } else {
        for (Arrow arrow : chains.get(at).isEmpty() ? List.of(row(line)) : chains.get(at)) {
          arrow.names().forEach(name -> requireOneName(line, name, names));
          String label = arrow.label().isEmpty() ? section : arrow.label();
          all.add(
              new Arrow(
                  line.place(), label, arrow.from(), arrow.to(), arrow.kind(), arrow.weight()));
        }
      }
    }
    return all;
  }

  /** A title shares no name with what follows, and does not look like it. */
  private static boolean isTitle(ArrowLine line, List<List<Arrow>> chains, Set<String> names) {
    List<Arrow> own = chains.get(0);
    if (own.isEmpty()) {
      List<String> words = line.words();
      boolean counts = words.get(words.size() - 1).equals(Integer.toString(chains.size() - 1));
      boolean isRow = words.size() == 2 || words.size() == 3;
      return counts || !(isRow && words.stream().limit(2).anyMatch(names::contains));
    }
    List<Arrow> later = chains.stream().skip(1).flatMap(List::stream).toList();
    Set<String> laterNames = names(later).collect(Collectors.toSet());
    if (later.isEmpty() || names(own).anyMatch(laterNames::contains)) {
      return false;
    }
    Arrow first = own.get(0);
    return HEADINGS.contains(Column.key(first.from()) + " " + Column.key(first.to()))
        || (names(own).anyMatch(name -> name.contains(" ") && !line.quotes(name))
            && laterNames.stream().noneMatch(name -> name.contains(" ")));
  }

  /** A line without an arrow among lines with one. */
  private Arrow row(ArrowLine line) {
    List<String> words = line.words();
    int size = words.size();
    if (size == 2
        || (size == 3 && (waits ? line.label().isEmpty() : Numbers.isNumber(words.get(2))))) {
      int start = waits ? size - 2 : 0;
      Arrow arrow =
          new Arrow(
              line.place(),
              start > 0 ? words.get(0) : line.label(),
              words.get(start),
              words.get(start + 1),
              Kind.ONE_WAY,
              size > start + 2 ? words.get(2) : "");
      if (arrow.names().noneMatch(name -> name.contains("—") || NO_NAME.matcher(name).find())) {
        return arrow;
      }
    }
    throw line.place()
        .bad("expected names with arrows between them, not " + Source.quote(line.typed()));
  }

  /** What follows a name, such as "10ms" or "[color=red]", must not make a new name of it. */
  private static void requireOneName(ArrowLine line, String name, Set<String> names) {
    String[] words = name.split("[ (\\[{]+", -1);
    boolean inDoubt =
        words.length > 1
            && (names.contains(words[0])
                || names.contains(words[words.length - 1])
                || name.contains("="));
    if (inDoubt && !line.quotes(name)) {
      throw line.place()
          .bad(
              Source.quote(name) + " seems to be more than a name; if it is one, put it in quotes");
    }
  }

  private static Stream<String> names(List<Arrow> arrows) {
    return arrows.stream().flatMap(Arrow::names);
  }
}
