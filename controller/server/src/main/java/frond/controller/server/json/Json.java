package frond.controller.server.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.UUID;
import java.util.stream.Stream;

/** Builds objects for answers. */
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

  /** An id of 63 bits that depends on nothing but the text. */
  static long digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).getMostSignificantBits() >>> 1;
  }
}
