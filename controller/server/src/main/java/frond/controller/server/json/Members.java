package frond.controller.server.json;

import com.fasterxml.jackson.databind.JsonNode;
import frond.controller.server.http.HttpError;
import frond.openflow.net.DeviceId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * One object of a request's body, while it is read. A member that nobody asks for is refused by its
 * name, so no part of a request can be dropped in silence. A null counts as absent.
 */
public final class Members {
  private final JsonNode object;
  private final String place;
  private final Set<String> asked = new HashSet<>();

  private Members(JsonNode object, String place) {
    this.object = object;
    this.place = place;
  }

  /** An {@link IllegalArgumentException} from the reader becomes a refusal that says where. */
  public static <T> T read(JsonNode body, Function<Members, T> reader) {
    return read(body, "", reader);
  }

  private static <T> T read(JsonNode object, String place, Function<Members, T> reader) {
    Members members = new Members(object, place);
    if (!object.isObject()) {
      throw members.refusal("this must be an object");
    }
    try {
      T value = reader.apply(members);
      object.fieldNames().forEachRemaining(members::requireAsked);
      return value;
    } catch (IllegalArgumentException impossible) {
      throw members.refusal("" + impossible.getMessage());
    }
  }

  private void requireAsked(String name) {
    if (!asked.contains(name) && object.hasNonNull(name)) {
      throw refusal("\"" + name + "\" is not supported here");
    }
  }

  public HttpError refusal(String why) {
    return HttpError.badRequest(place.isEmpty() ? why : place + ": " + why);
  }

  public boolean has(String name) {
    return object.hasNonNull(name);
  }

  /** Lets pass what a listing reports, so that an item of it can be sent back as it is. */
  void allowReported(String... names) {
    asked.addAll(List.of(names));
  }

  public String text(String name) {
    asked.add(name);
    JsonNode value = object.path(name);
    if (!value.isTextual() && !value.isNumber() && !value.isBoolean()) {
      throw refusal("\"" + name + "\" is missing, or is no string or number");
    }
    return value.asText();
  }

  public Optional<String> optionalText(String name) {
    return has(name) ? Optional.of(text(name)) : Optional.empty();
  }

  /** Any "deviceId" must be that of the request's path. */
  public void requireDevice(DeviceId inPath) {
    if (has("deviceId") && !DeviceId.parse(text("deviceId")).equals(Optional.of(inPath))) {
      throw refusal("\"deviceId\" is " + text("deviceId") + ", but the path says " + inPath);
    }
  }

  boolean flag(String name, boolean otherwise) {
    return switch (optionalText(name).orElse("" + otherwise).toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw refusal("\"" + name + "\" must be true or false");
    };
  }

  /** Any 64 bits. A number may also be a string, in decimal or with 0x. */
  long number(String name) {
    String text = text(name);
    try {
      if (text.regionMatches(true, 0, "0x", 0, 2)) {
        return Long.parseUnsignedLong(text.substring(2), 16);
      }
      return text.startsWith("-") ? Long.parseLong(text) : Long.parseUnsignedLong(text);
    } catch (NumberFormatException e) {
      throw refusal("\"" + name + "\" must be a whole number, not " + text);
    }
  }

  long number(String name, long least, long most) {
    long value = number(name);
    if (value < least || value > most || (value < 0 && !text(name).startsWith("-"))) {
      throw refusal("\"%s\" is %s, not %d to %d".formatted(name, text(name), least, most));
    }
    return value;
  }

  long number(String name, long least, long most, long otherwise) {
    return has(name) ? number(name, least, most) : otherwise;
  }

  <T> Optional<T> object(String name, Function<Members, T> reader) {
    asked.add(name);
    return has(name) ? Optional.of(read(object.get(name), inside(name), reader)) : Optional.empty();
  }

  /** The objects of an array that may be absent. */
  public <T> List<T> items(String name, Function<Members, T> reader) {
    asked.add(name);
    if (has(name) && !object.get(name).isArray()) {
      throw refusal("\"" + name + "\" must be an array");
    }
    List<T> items = new ArrayList<>();
    for (JsonNode item : object.path(name)) {
      items.add(read(item, inside(name) + "[" + items.size() + "]", reader));
    }
    return items;
  }

  private String inside(String name) {
    return place.isEmpty() ? name : place + "." + name;
  }
}
