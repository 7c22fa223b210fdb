package frond.protocols.deadlock.manager;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Some state, laid out for a reader. */
public record Table(String title, List<String> headings, List<List<String>> rows) {
  /** One cell that lists these items. */
  public static String listed(Collection<?> items) {
    return items.isEmpty()
        ? "-"
        : items.stream().map(Object::toString).distinct().collect(Collectors.joining(", "));
  }
}
