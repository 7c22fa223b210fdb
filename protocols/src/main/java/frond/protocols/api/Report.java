package frond.protocols.api;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run computed.
 *
 * @param fields the {@code result} of the JSON output, in order
 * @param lines the same for a person; without any, the fields are shown
 * @param finding whether it is bad news, such as a deadlock, even though the algorithm did its job
 */
public record Report(Map<String, @Nullable Object> fields, List<String> lines, boolean finding) {
  public static final Report EMPTY = new Report(Map.of(), List.of(), false);

  public Report {
    fields = Collections.unmodifiableMap(new LinkedHashMap<String, @Nullable Object>(fields));
    lines = List.copyOf(lines);
  }

  public static Report of(String field, @Nullable Object value) {
    return EMPTY.with(field, value);
  }

  public Report with(String field, @Nullable Object value) {
    Map<String, @Nullable Object> more = new LinkedHashMap<>(fields);
    more.put(field, value);
    return new Report(more, lines, finding);
  }

  public Report saying(String line) {
    return saying(List.of(line));
  }

  public Report saying(List<String> moreLines) {
    List<String> all = new ArrayList<>(lines);
    all.addAll(moreLines);
    return new Report(fields, all, finding);
  }

  public Report findingIf(boolean badNews) {
    return new Report(fields, lines, badNews);
  }
}
