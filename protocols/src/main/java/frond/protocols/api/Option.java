package frond.protocols.api;

import org.jspecify.annotations.Nullable;

/**
 * A command-line option of one algorithm.
 *
 * @param name such as "--source"
 * @param label what the help calls its value, such as "NODE"; null for a flag
 */
public record Option(String name, @Nullable String label, String description) {
  public static Option flag(String name, String description) {
    return new Option(name, null, description);
  }
}
