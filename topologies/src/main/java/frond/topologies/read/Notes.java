package frond.topologies.read;

import frond.topologies.text.Source;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** What a reader merged, renamed or left out. Each thing is said once. */
public final class Notes {
  public static final String MISSING_WEIGHTS =
      "links whose weight is NaN or NA have none, so count 1";

  private static final int EXAMPLES = 3;

  private final Set<String> notes = new LinkedHashSet<>();

  public void add(String note) {
    notes.add(note);
  }

  /** Adds "what: 12", unless there are none. */
  public void count(String what, long count) {
    if (count > 0) {
      add(String.format(Locale.ROOT, "%s: %,d", what, count));
    }
  }

  /** Adds "what: 12 ('a', 'b', 'c', ...)", unless there are none. */
  public void list(String what, Collection<String> items) {
    if (!items.isEmpty()) {
      String some =
          items.stream().limit(EXAMPLES).map(Source::quote).collect(Collectors.joining(", "));
      String more = items.size() > EXAMPLES ? ", ..." : "";
      add(String.format(Locale.ROOT, "%s: %,d (%s%s)", what, items.size(), some, more));
    }
  }

  public List<String> all() {
    return List.copyOf(notes);
  }
}
