package frond.topologies.formats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import frond.topologies.read.Attributes;
import frond.topologies.support.FileErrors;
import frond.topologies.support.Spelling;
import frond.topologies.text.Limits;
import frond.topologies.text.Numbers;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Walks JSON as it streams by, and knows the line of every value. */
public final class JsonCursor {
  private static final int LONGEST_KEY = 1000;

  /** Takes one member; the cursor is at the start of its value, and must be left at its end. */
  @FunctionalInterface
  public interface Member {
    void read(String key) throws IOException;
  }

  /** Reads one whole value. */
  @FunctionalInterface
  public interface Reading {
    void from(JsonCursor json) throws IOException;
  }

  @FunctionalInterface
  private interface Opening {
    JsonParser with(JsonFactory factory) throws IOException;
  }

  private final JsonParser parser;
  private final String source;

  private JsonCursor(JsonParser parser, String source) {
    this.parser = parser;
    this.source = source;
  }

  /** Reads a file that holds one value. */
  public static void readFile(Source source, Reading reading) {
    read(source.name(), factory -> factory.createParser(source.text()), reading);
  }

  /** Reads one value of any size from a stream, and closes it. */
  public static void readStream(InputStream in, String name, Reading reading) {
    read(name, factory -> factory.createParser(in), reading);
  }

  private static void read(String name, Opening opening, Reading reading) {
    JsonFactory factory =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS) // Python writes NaN
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();
    try (JsonParser parser = opening.with(factory)) {
      JsonCursor json = new JsonCursor(parser, name);
      try {
        parser.nextToken();
        reading.from(json);
        if (parser.nextToken() != null) {
          throw json.place().bad("more follows after the end of the JSON value");
        }
      } catch (JsonProcessingException e) {
        String cause = e.getOriginalMessage();
        boolean cutOff = e instanceof JsonEOFException || cause.contains("end-of-input");
        throw new Place(name, parser.currentLocation().getLineNr())
            .bad(cutOff ? TextCursor.CUT_OFF : "not valid JSON: " + cause);
      }
    } catch (IOException e) {
      throw FileErrors.reading(name, e);
    }
  }

  public Place place() {
    return new Place(source, parser.currentTokenLocation().getLineNr());
  }

  public boolean isAt(JsonToken token) {
    return parser.currentToken() == token;
  }

  public void members(String what, Member member) throws IOException {
    if (!isAt(JsonToken.START_OBJECT)) {
      throw place().bad(what + " should be a JSON object");
    }
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      parser.nextToken();
      member.read(key);
    }
  }

  public void items(String what, Reading item) throws IOException {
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

  public void skip() throws IOException {
    parser.skipChildren();
  }

  public String text() throws IOException {
    return parser.getText();
  }

  public String string(String what) throws IOException {
    if (!isAt(JsonToken.VALUE_STRING)) {
      throw place().bad(what + " should be a string, not " + Source.quote(String.valueOf(text())));
    }
    return text();
  }

  /** A string that names one of these constants. */
  public <E extends Enum<E>> E choice(String what, E[] choices) throws IOException {
    String text = string(what);
    return Spelling.find(text, choices)
        .orElseThrow(
            () ->
                place()
                    .bad(
                        "%s is %s, not one of %s"
                            .formatted(what, Source.quote(text), Spelling.listed(choices))));
  }

  /** Also takes 1.0 and "1", as other tools rewrite it. */
  public int wholeNumber(String what, int least, int most) throws IOException {
    if (isAt(JsonToken.VALUE_NUMBER_INT) || Numbers.isPlain(String.valueOf(text()))) {
      double value = parser.getValueAsDouble(Double.NaN);
      if (least <= value && value <= most && value == Math.rint(value)) {
        return (int) value;
      }
    }
    throw place()
        .bad(
            "%s should be a whole number from %d to %d, not %s"
                .formatted(what, least, most, Source.quote(String.valueOf(text()))));
  }
}
