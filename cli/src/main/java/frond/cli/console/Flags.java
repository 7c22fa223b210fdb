package frond.cli.console;

import frond.plan.request.Setting;
import frond.topologies.support.Spelling;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request's settings as options of the command line, which the libraries know nothing of. */
public final class Flags {
  private Flags() {}

  public static String of(Setting setting) {
    return "--" + Spelling.of(setting);
  }

  /** A library's message, with the settings that it names as options. */
  public static String in(String message) {
    return Setting.respell(message, Flags::of);
  }

  /** Adds an option's value, if it was given. */
  public static void put(Map<Setting, String> values, Setting setting, @Nullable Object value) {
    if (value != null) {
      values.put(setting, value.toString());
    }
  }
}
