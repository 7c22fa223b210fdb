package frond.topologies.text;

import java.util.Optional;
import java.util.regex.Pattern;

/** Numbers as people write them, with either decimal mark and with thousands set apart. */
public final class Numbers {
  private static final int LONGEST = 400;
  private static final Pattern PLAIN =
      Pattern.compile("[-+]?(\\d++\\.?+\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
  private static final Pattern GROUPED =
      Pattern.compile("[-+]?[1-9]\\d{0,2}(([, '’\u00a0\u202f])\\d{3})(\\2\\d{3})*+(\\.\\d*+)?");

  private static final Pattern MISSING = Pattern.compile("(?i)-?nan|n/?a|<na>|none|null");

  private Numbers() {}

  /** What stands between the whole part and the fraction. */
  enum DecimalMark {
    POINT,
    COMMA;

    /** The number as programs write it, if the text is one under this mark. */
    Optional<String> plain(String text) {
      String signed = text.replace('\u2212', '-');
      String pointed =
          this == POINT ? signed : signed.replace('.', '\0').replace(',', '.').replace('\0', ',');
      if (isPlain(pointed)) {
        return Optional.of(pointed);
      }
      boolean grouped = pointed.length() <= LONGEST && GROUPED.matcher(pointed).matches();
      return grouped ? Optional.of(pointed.replaceAll("[^-\\d.]", "")) : Optional.empty();
    }
  }

  /** Whether this is a number as programs write it: {@code -1.5e3}, but not {@code NaN}. */
  public static boolean isPlain(String text) {
    return text.length() <= LONGEST && PLAIN.matcher(text).matches();
  }

  /** Whether this is how a data frame or igraph writes that there is no number. */
  public static boolean isMissing(String text) {
    return MISSING.matcher(text).matches();
  }

  /** Whether this is a number under either decimal mark. */
  public static boolean isNumber(String text) {
    return DecimalMark.POINT.plain(text).isPresent() || DecimalMark.COMMA.plain(text).isPresent();
  }
}
