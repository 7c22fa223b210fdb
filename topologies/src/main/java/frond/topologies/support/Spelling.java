package frond.topologies.support;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Constants as options, files and JSON spell them: {@code NO_ROUTE} is "no-route". */
public final class Spelling {
  private Spelling() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The choice that the text names, in any letter case, with hyphens or underscores. */
  public static <E extends Enum<?>> Optional<E> find(String text, E[] choices) {
    String wanted = text.replace('_', '-');
    return Arrays.stream(choices).filter(each -> of(each).equalsIgnoreCase(wanted)).findFirst();
  }

  /** The choices with commas between them, for a message. */
  public static String listed(Enum<?>[] choices) {
    return Arrays.stream(choices).map(Spelling::of).collect(Collectors.joining(", "));
  }
}
