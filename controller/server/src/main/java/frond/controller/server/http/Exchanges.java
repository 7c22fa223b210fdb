package frond.controller.server.http;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.Locale;

/** Reads requests and writes responses. */
public final class Exchanges {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  private Exchanges() {}

  /** The body, which is refused as soon as it passes the limit. */
  public static byte[] body(HttpExchange exchange, int maxBytes) throws IOException {
    byte[] body = exchange.getRequestBody().readNBytes(maxBytes + 1);
    if (body.length > maxBytes) {
      throw new HttpError(413, "the body is over %,d bytes".formatted(maxBytes));
    }
    return body;
  }

  /** The body as a JSON object. It must be declared as JSON, which no plain form can do. */
  public static JsonNode jsonBody(HttpExchange exchange, int maxBytes) throws IOException {
    String type = String.valueOf(exchange.getRequestHeaders().getFirst("Content-Type"));
    if (!type.toLowerCase(Locale.ROOT).matches("application/json\\s*(;.*)?")) {
      throw new HttpError(415, "send the body with 'Content-Type: application/json'");
    }
    try {
      JsonNode json = MAPPER.readTree(body(exchange, maxBytes));
      if (!json.isObject()) {
        throw HttpError.badRequest("the body must be a JSON object");
      }
      return json;
    } catch (JacksonException e) {
      throw HttpError.badRequest("the body is not JSON: " + e.getOriginalMessage());
    }
  }

  /** Sends a tree, a record, a map or a list. */
  public static void sendJson(HttpExchange exchange, int status, Object value) throws IOException {
    send(exchange, status, "application/json", MAPPER.writeValueAsBytes(value));
  }

  public static void send(HttpExchange exchange, int status, String contentType, byte[] body)
      throws IOException {
    exchange.getResponseHeaders().set("Content-Type", contentType);
    if (body.length == 0 || exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
    } else {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
