package frond.cli.web.live;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.console.Text;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;
import frond.topologies.text.Source;
import java.util.Arrays;
import java.util.List;

/** Reads the members of a request. */
final class Fields {
  private Fields() {}

  static long whole(JsonNode value, String name, long least, long most) {
    if (!value.canConvertToExactIntegral()
        || !value.canConvertToLong()
        || value.asLong() < least
        || value.asLong() > most) {
      throw new BadInputException(
          "%s must be a whole number from %s to %s"
              .formatted(name, Text.count(least), Text.count(most)));
    }
    return value.asLong();
  }

  static long seed(JsonNode request) {
    return whole(request.path("seed"), "the seed", Long.MIN_VALUE, Long.MAX_VALUE);
  }

  static <E extends Enum<E>> E constant(Class<E> type, String name) {
    int found = names(type).indexOf(name);
    if (found < 0) {
      throw new BadInputException(
          Source.quote(name) + " is none of " + String.join(", ", names(type)));
    }
    return type.getEnumConstants()[found];
  }

  static List<String> names(Class<? extends Enum<?>> type) {
    return Arrays.stream(type.getEnumConstants()).map(Spelling::of).toList();
  }
}
