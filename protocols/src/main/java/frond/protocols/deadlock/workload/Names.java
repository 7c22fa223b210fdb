package frond.protocols.deadlock.workload;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Numbers names in the order in which people count them, so that P2 comes before P10. */
final class Names {
  private static final Comparator<String> COUNTING =
      Comparator.comparing(Names::stem)
          .thenComparingInt(String::length)
          .thenComparing(Comparator.naturalOrder());

  private Names() {}

  /** Each different name with its number, in that order. */
  static Map<String, Integer> numbered(Collection<String> names) {
    Map<String, Integer> numbers = new LinkedHashMap<>();
    names.stream().distinct().sorted(COUNTING).forEach(name -> numbers.put(name, numbers.size()));
    return numbers;
  }

  private static String stem(String name) {
    int end = name.length();
    while (end > 0 && Character.isDigit(name.charAt(end - 1))) {
      end--;
    }
    return name.substring(0, end);
  }
}
