package frond.controller.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import frond.plan.request.Request;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.Optional;

/** A whole controller on free ports, and requests to it. */
final class RestClient implements AutoCloseable {
  record Response(int status, String text, String location) {
    Response is(int expected) {
      assertThat(status).as(text).isEqualTo(expected);
      return this;
    }

    void isRefused(int expected, String words) {
      assertThat(is(expected).json().get("code").asInt()).isEqualTo(expected);
      assertThat(json().get("message").asText()).contains(words);
    }

    JsonNode json() {
      return parse(text);
    }
  }

  private static final String PREFIX = "/onos/v1/";
  private static final JsonMapper RELAXED =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .build();

  private final Controller controller;

  RestClient() {
    InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    controller =
        new Controller(
            new Controller.Options(
                anyPort, anyPort, Optional.empty(), Request.DEFAULT, Optional.empty()),
            (level, message) -> {});
  }

  /** Names need no quotes here, and strings may have single ones. */
  static JsonNode parse(String text) {
    try {
      return RELAXED.readTree(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  InetSocketAddress openFlowAddress() {
    return controller.openFlowAddress();
  }

  JsonNode get(String path) {
    return call("GET", path, "").is(200).json();
  }

  /** The body is as {@link #parse} takes it. */
  Response post(String path, String body) {
    return call("POST", path, parse(body).toString());
  }

  Response delete(String path) {
    return call("DELETE", path, "");
  }

  Response call(String method, String path, String body) {
    URI uri = URI.create("http://127.0.0.1:" + controller.restAddress().getPort() + PREFIX + path);
    try {
      HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
      connection.setRequestMethod(method);
      if (!body.isEmpty()) {
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setDoOutput(true);
        connection.getOutputStream().write(body.getBytes(UTF_8));
      }
      int status = connection.getResponseCode();
      String location = String.valueOf(connection.getHeaderField("Location")).replace(PREFIX, "");
      try (InputStream in =
          status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
        return new Response(status, new String(in.readAllBytes(), UTF_8), location);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    controller.close();
  }
}
