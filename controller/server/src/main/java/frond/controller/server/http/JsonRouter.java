package frond.controller.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Picks an endpoint by method and path, and sends what it returns as JSON. */
public final class JsonRouter implements HttpHandler {
  private static final int MAX_BODY_BYTES = 4 << 20;

  /** Returns the body of a 200 response, or a {@link Reply}. */
  @FunctionalInterface
  public interface Endpoint {
    Object answer(Call call) throws IOException;
  }

  /** A response whose body is ready, or empty. */
  public record Reply(int status, String json) {
    public static final Reply NO_CONTENT = new Reply(204, "");
  }

  /** A request, with the parts of its path that stand where the pattern has {@code *}. */
  public record Call(HttpExchange exchange, List<String> arguments) {
    public String argument(int index) {
      return arguments.get(index);
    }

    public Optional<String> query(String name) {
      return Arrays.stream(String.valueOf(exchange.getRequestURI().getRawQuery()).split("&", -1))
          .filter(pair -> pair.startsWith(name + "="))
          .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
          .findFirst();
    }

    /** Refuses a query with any other parameter, which would otherwise go unheeded. */
    public void takesOnly(String... names) {
      String query = Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
      for (String pair : query.split("&", -1)) {
        String name = pair.split("=", 2)[0];
        if (!pair.isEmpty() && !List.of(names).contains(name)) {
          throw HttpError.badRequest("the parameter " + name + " is not supported here");
        }
      }
    }

    public Reply created(String location) {
      exchange.getResponseHeaders().set("Location", location);
      return new Reply(201, "");
    }

    public JsonNode body() throws IOException {
      return Exchanges.jsonBody(exchange, MAX_BODY_BYTES);
    }
  }

  private record Route(String method, List<String> pattern, Endpoint endpoint) {
    boolean fits(List<String> path) {
      return path.size() == pattern.size()
          && IntStream.range(0, path.size())
              .allMatch(at -> isArgument(at) || pattern.get(at).equals(path.get(at)));
    }

    boolean isArgument(int at) {
      return pattern.get(at).equals("*");
    }
  }

  private final String prefix;
  private final List<Route> routes = new ArrayList<>();

  public JsonRouter(String prefix) {
    this.prefix = prefix;
  }

  /** Of the patterns that fit a request, the first that was added wins. */
  public void add(String method, String pattern, Endpoint endpoint) {
    routes.add(new Route(method, segments(prefix + pattern), endpoint));
  }

  private static List<String> segments(String path) {
    return Arrays.stream(path.split("/", -1)).filter(segment -> !segment.isEmpty()).toList();
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    // Split before decoding: a host's id holds a slash.
    List<String> path =
        segments(exchange.getRequestURI().getRawPath()).stream()
            .map(segment -> URLDecoder.decode(segment.replace("+", "%2B"), UTF_8))
            .toList();
    Route route = route(exchange, path);
    List<String> arguments =
        IntStream.range(0, path.size()).filter(route::isArgument).mapToObj(path::get).toList();
    Object answer = route.endpoint().answer(new Call(exchange, arguments));
    if (answer instanceof Reply reply) {
      Exchanges.send(exchange, reply.status(), "application/json", reply.json().getBytes(UTF_8));
    } else {
      Exchanges.sendJson(exchange, 200, answer);
    }
  }

  private Route route(HttpExchange exchange, List<String> path) {
    List<Route> fitting = routes.stream().filter(route -> route.fits(path)).toList();
    if (fitting.isEmpty()) {
      throw HttpError.notFound(exchange.getRequestURI().getPath());
    }
    String method = exchange.getRequestMethod().replace("HEAD", "GET");
    for (Route route : fitting) {
      if (route.method().equals(method)) {
        return route;
      }
    }
    String allowed =
        fitting.stream().map(Route::method).distinct().collect(Collectors.joining(", "));
    exchange.getResponseHeaders().set("Allow", allowed);
    throw new HttpError(405, "this path takes only " + allowed);
  }
}
