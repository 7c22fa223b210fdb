package frond.controller.server.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.controller.server.http.HttpError;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Builds objects, and reads fields with errors that name them. */
public final class Json {
  private Json() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  /** A list as ONOS sends it: in an object, under its name. */
  public static ObjectNode list(String name, Stream<? extends JsonNode> items) {
    ObjectNode wrapper = object();
    items.forEachOrdered(wrapper.putArray(name)::add);
    return wrapper;
  }

  public static String text(JsonNode object, String name) {
    JsonNode value = object.path(name);
    if (!value.isTextual() && !value.isNumber()) {
      throw HttpError.badRequest("\"" + name + "\" is missing, or is no string or number");
    }
    return value.asText();
  }

  /** A whole number, which may also be a string, in decimal or with 0x. */
  public static long number(JsonNode object, String name) {
    String text = text(object, name);
    try {
      return text.startsWith("0x")
          ? Long.parseUnsignedLong(text.substring(2), 16)
          : Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw HttpError.badRequest("\"" + name + "\" must be a whole number, not " + text);
    }
  }

  public static long number(JsonNode object, String name, long least, long most) {
    long value = number(object, name);
    if (value < least || value > most) {
      throw HttpError.badRequest("\"%s\" is %d, not %d to %d".formatted(name, value, least, most));
    }
    return value;
  }

  /** The items of an array that may be absent, in an object that may be absent. */
  public static List<JsonNode> items(JsonNode object, String name) {
    JsonNode array = object.path(name);
    if (!(object.isObject() || object.isMissingNode())
        || !(array.isArray() || array.isMissingNode())) {
      throw HttpError.badRequest("\"" + name + "\" must be an array inside an object");
    }
    List<JsonNode> items = new ArrayList<>();
    array.forEach(items::add);
    return items;
  }
}
