package frond.protocols.deadlock.manager;

import frond.topologies.support.Alignment;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Some state, laid out for a reader. */
public record Table(String title, List<String> headings, List<List<String>> rows) {
  /** The title, and under it the headings and rows in aligned columns. */
  public List<String> lines() {
    List<List<String>> all = Stream.concat(Stream.of(headings), rows.stream()).toList();
    return Stream.concat(Stream.of(title), Alignment.lines(all, column -> false).stream()).toList();
  }

  /** One cell that lists these items. */
  public static String listed(Collection<?> items) {
    return items.isEmpty()
        ? "-"
        : items.stream().map(Object::toString).distinct().collect(Collectors.joining(", "));
  }
}
