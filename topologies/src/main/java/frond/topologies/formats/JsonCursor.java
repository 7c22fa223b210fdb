package frond.topologies.formats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import frond.topologies.read.Attributes;
import frond.topologies.support.FileErrors;
import frond.topologies.text.Limits;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Walks JSON as it streams by, and knows the line of every value. */
final class JsonCursor {
  private static final int LONGEST_KEY = 1000;

  /** Takes one member; the cursor is at the start of its value, and must be left at its end. */
  @FunctionalInterface
  interface Member {
    void read(String key) throws IOException;
  }

  /** Reads one whole value. */
  @FunctionalInterface
  interface Reading {
    void from(JsonCursor json) throws IOException;
  }

  private final JsonParser parser;
  private final String source;

  JsonCursor(JsonParser parser, String source) {
    this.parser = parser;
    this.source = source;
  }

  /** Reads a file that holds one value. */
  static void readFile(Source source, Reading reading) {
    JsonFactory factory =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS) // Python writes NaN
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();
    try (JsonParser parser = factory.createParser(source.text())) {
      JsonCursor json = new JsonCursor(parser, source.name());
      try {
        parser.nextToken();
        reading.from(json);
        if (parser.nextToken() != null) {
          throw json.place().bad("more follows after the end of the JSON value");
        }
      } catch (JsonProcessingException e) {
        String cause = e.getOriginalMessage();
        boolean cutOff = e instanceof JsonEOFException || cause.contains("end-of-input");
        throw new Place(source.name(), parser.currentLocation().getLineNr())
            .bad(cutOff ? TextCursor.CUT_OFF : "not valid JSON: " + cause);
      }
    } catch (IOException e) {
      throw FileErrors.reading(source.name(), e);
    }
  }

  Place place() {
    return new Place(source, parser.currentTokenLocation().getLineNr());
  }

  boolean isAt(JsonToken token) {
    return parser.currentToken() == token;
  }

  void members(String what, Member member) throws IOException {
    if (!isAt(JsonToken.START_OBJECT)) {
      throw place().bad(what + " should be a JSON object");
    }
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      parser.nextToken();
      member.read(key);
    }
  }

  void items(String what, Reading item) throws IOException {
    if (!isAt(JsonToken.START_ARRAY)) {
      throw place().bad(Source.quote(what) + " should be a JSON array");
    }
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      item.from(this);
    }
  }

  /** Hands over each item of an array; one that is no object has its value under the empty key. */
  void objects(String what, Consumer<Attributes> each) throws IOException {
    items(
        what,
        json -> {
          Attributes attributes = new Attributes(place());
          flatten("", attributes);
          each.accept(attributes);
        });
  }

  /**
   * Puts the current value under {@code key}: members as {@code key.member}, items as {@code
   * key.0}, and an array of plain items also whole, as {@code (1, 2)}.
   */
  void flatten(String key, Attributes into) throws IOException {
    Place place = place();
    if (parser.getParsingContext().getNestingDepth() > Limits.NESTING) {
      throw place.bad(Limits.TOO_DEEP);
    }
    String prefix = key.isEmpty() ? "" : key + ".";
    if (prefix.length() > LONGEST_KEY) {
      skip();
    } else if (isAt(JsonToken.START_OBJECT)) {
      members(key, member -> flatten(prefix + member, into));
    } else if (isAt(JsonToken.START_ARRAY)) {
      List<String> items = new ArrayList<>();
      items(
          key,
          json -> {
            String item = prefix + items.size();
            flatten(item, into);
            items.add(into.text(item).orElse(""));
          });
      into.put(key, "(" + String.join(", ", items) + ")", place);
    } else if (!isAt(JsonToken.VALUE_NULL)) {
      into.put(key, parser.getText(), place);
    }
  }

  void skip() throws IOException {
    parser.skipChildren();
  }

  String text() throws IOException {
    return parser.getText();
  }
}
