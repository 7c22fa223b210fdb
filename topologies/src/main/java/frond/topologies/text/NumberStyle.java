package frond.topologies.text;

import frond.topologies.text.Numbers.DecimalMark;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How one table writes its numbers. Its other cells tell what {@code 1,250} means. */
public final class NumberStyle {
  private final Separator separator;
  private final Supplier<Stream<String>> cells;
  private @Nullable Set<DecimalMark> marksInUse;

  public NumberStyle(Separator separator, Supplier<Stream<String>> numericCells) {
    this.separator = separator;
    cells = numericCells;
  }

  /** A number rewritten as programs write it; any other text as it is. */
  public String plain(Place place, String what, String text) {
    Optional<String> point = DecimalMark.POINT.plain(text);
    Optional<String> comma = DecimalMark.COMMA.plain(text);
    if (point.isEmpty() || comma.isEmpty() || point.equals(comma)) {
      return point.or(() -> comma).orElse(text);
    }
    Set<DecimalMark> marks = marksInUse();
    if (marks.size() == 1) {
      return marks.contains(DecimalMark.POINT) ? point.get() : comma.get();
    }
    if (text.contains(".") && separator != Separator.SEMICOLON) {
      return point.get();
    }
    throw place.bad(
        "the %s %s may be a fraction or count thousands; write %s0 or %s"
            .formatted(what, Source.quote(text), text, text.replaceAll("[.,]", "")));
  }

  /** The decimal marks of those numbers that can be read in only one way. */
  private Set<DecimalMark> marksInUse() {
    if (marksInUse == null) {
      Set<DecimalMark> marks = EnumSet.noneOf(DecimalMark.class);
      cells
          .get()
          .forEach(
              text -> {
                boolean point = DecimalMark.POINT.plain(text).isPresent();
                if (point != DecimalMark.COMMA.plain(text).isPresent()) {
                  marks.add(point ? DecimalMark.POINT : DecimalMark.COMMA);
                }
              });
      marksInUse = marks;
    }
    return marksInUse;
  }
}
