package frond.plan.request;

import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The keys of a {@link Request}. A message names one by its key in backquotes, as in {@code
 * `maxClasses`}, so that a front end can {@link #respell} it as its own users type it.
 */
public enum Setting {
  SCHEME("scheme"),
  METRIC("metric"),
  ROOT("root"),
  SEED("seed"),
  EFFORT("effort"),
  MINIMIZE("minimize"),
  MAX_ENTRIES("maxEntries"),
  MAX_STRETCH("maxStretch"),
  MEAN_STRETCH("meanStretch"),
  PATHS("paths"),
  BUFFERS("buffers"),
  CLASSES("classes"),
  MAX_CLASSES("maxClasses"),
  PROTECT("protect");

  private final String key;

  Setting(String key) {
    this.key = key;
  }

  public String key() {
    return key;
  }

  /** Values by setting. A key may have any letter case, and also be as in {@code max-classes}. */
  public static Map<Setting, String> byKey(Map<String, String> values) {
    Map<Setting, String> bySetting = new EnumMap<>(Setting.class);
    values.forEach((key, value) -> bySetting.put(named(key), value));
    return bySetting;
  }

  private static Setting named(String key) {
    String letters = key.strip().replaceAll("[-_]", "");
    return Arrays.stream(values())
        .filter(setting -> setting.key.equalsIgnoreCase(letters))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "there is no setting named %s; the settings are %s"
                        .formatted(
                            Source.quote(key),
                            Arrays.stream(values())
                                .map(Setting::key)
                                .collect(Collectors.joining(", ")))));
  }

  /** The message with each setting that it names spelt another way. */
  public static String respell(String message, Function<Setting, String> spelling) {
    String respelt = message;
    for (Setting setting : values()) {
      respelt = respelt.replace(setting.toString(), spelling.apply(setting));
    }
    return respelt;
  }

  /** As a message names it. */
  @Override
  public String toString() {
    return "`" + key + "`";
  }
}
