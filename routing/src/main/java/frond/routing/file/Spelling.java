package frond.routing.file;

import frond.topologies.formats.JsonCursor;
import frond.topologies.text.Source;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Constants as the file spells them: in lower case, with hyphens. */
final class Spelling {
  private Spelling() {}

  static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static <E extends Enum<E>> E read(JsonCursor json, String what, E[] choices) throws IOException {
    String text = json.string(what);
    for (E choice : choices) {
      if (of(choice).equalsIgnoreCase(text)) {
        return choice;
      }
    }
    List<String> known = Arrays.stream(choices).map(Spelling::of).toList();
    throw json.place()
        .bad(
            "%s is %s, not one of %s"
                .formatted(what, Source.quote(text), String.join(", ", known)));
  }
}
