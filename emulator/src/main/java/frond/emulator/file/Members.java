package frond.emulator.file;

import com.fasterxml.jackson.core.JsonToken;
import frond.topologies.formats.JsonCursor;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A small JSON object whose values are plain, or arrays of plain values. */
record Members(Place place, Map<String, List<String>> values) {
  /** Reads the object at the cursor, and refuses a key that is not one of these. */
  static Members read(JsonCursor json, String what, List<String> keys) throws IOException {
    Members members = new Members(json.place(), new LinkedHashMap<>());
    json.members(
        what,
        typed -> {
          String key = typed.toLowerCase(Locale.ROOT);
          if (!keys.contains(key)) {
            throw json.place()
                .bad(
                    "%s has no %s; it may have %s"
                        .formatted(what, Source.quote(typed), String.join(", ", keys)));
          }
          if (members.values().put(key, texts(json, key)) != null) {
            throw json.place().bad(Source.quote(typed) + " is given twice");
          }
        });
    return members;
  }

  /** The value at the cursor: an array's items, nothing for null, or else the value alone. */
  static List<String> texts(JsonCursor json, String key) throws IOException {
    List<String> texts = new ArrayList<>();
    if (json.isAt(JsonToken.START_ARRAY)) {
      json.items(key, item -> texts.add(plain(item, key)));
    } else if (!json.isAt(JsonToken.VALUE_NULL)) {
      texts.add(plain(json, key));
    }
    return texts;
  }

  static String plain(JsonCursor json, String key) throws IOException {
    if (json.isAt(JsonToken.START_ARRAY) || json.isAt(JsonToken.START_OBJECT)) {
      throw json.place().bad(Source.quote(key) + " should be a text or a number");
    }
    return json.text();
  }

  /** Refuses a file of a later format. */
  static void checkFormat(JsonCursor json) throws IOException {
    String format = plain(json, "format");
    if (json.place().number("format", format) != 1) {
      throw json.place().bad("the format is " + format + ", and this frond reads format 1");
    }
  }

  List<String> all(String key) {
    return values.getOrDefault(key, List.of());
  }

  Optional<String> optional(String key) {
    if (all(key).size() > 1) {
      throw place.bad(Source.quote(key) + " should be one value");
    }
    return all(key).stream().findFirst();
  }

  String required(String key) {
    return optional(key).orElseThrow(() -> place.bad(Source.quote(key) + " is missing"));
  }
}
