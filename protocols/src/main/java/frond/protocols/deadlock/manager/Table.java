package frond.protocols.deadlock.manager;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some state, laid out for a reader. */
public record Table(String title, List<String> headings, List<List<String>> rows) {
  /** The title, and under it the headings and rows in aligned columns. */
  public List<String> lines() {
    List<List<String>> all = Stream.concat(Stream.of(headings), rows.stream()).toList();
    String format =
        IntStream.range(0, headings.size())
            .map(
                column ->
                    all.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow())
            .mapToObj(width -> "  %-" + width + "s")
            .collect(Collectors.joining());
    return Stream.concat(
            Stream.of(title),
            all.stream().map(row -> String.format(format, row.toArray()).stripTrailing()))
        .toList();
  }

  /** One cell that lists these items. */
  public static String listed(Collection<?> items) {
    return items.isEmpty()
        ? "-"
        : items.stream().map(Object::toString).distinct().collect(Collectors.joining(", "));
  }
}
