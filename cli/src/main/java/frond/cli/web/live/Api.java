package frond.cli.web.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import frond.cli.web.data.Section;
import frond.cli.web.data.Study;
import frond.controller.server.http.Exchanges;
import frond.controller.server.http.HttpError;
import frond.controller.server.http.JsonRouter.Call;
import frond.protocols.api.Input;
import frond.topologies.model.Topology;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.FileErrors;
import frond.topologies.support.Progress;
import frond.topologies.support.Spelling;
import frond.topologies.text.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;

/** The work that a page can ask for. A name in a request is never taken for a path. */
final class Api implements HttpHandler {
  static final String PREFIX = "/api/";
  static final int MOST_UPLOAD_BYTES = 32 << 20;
  private static final int MOST_JSON_BYTES = 1 << 20;

  /** Reads a request, and gives the work that answers it. */
  @FunctionalInterface
  private interface Endpoint {
    Function<Progress, Object> accept(Call call) throws IOException;
  }

  private final Map<String, Endpoint> endpoints = new HashMap<>();
  private final Jobs jobs = new Jobs();
  private final OpenNetworks networks;

  Api(OpenNetworks networks, ReadOptions readOptions) {
    this.networks = networks;
    add("open/built-in", (json, progress) -> networks.addBuiltIn(json.path("name").asText()));
    add("open/again", (json, progress) -> networks.again(json.path("network").asText()));
    for (Section section : Section.values()) {
      add(
          "sections/" + Spelling.of(section),
          (json, progress) -> section.of(study(json), progress));
    }
    add("traffic", (json, progress) -> Injection.run(study(json.path("choice")), json, progress));
    add("run", (json, progress) -> AlgorithmRun.of(json, input(json), readOptions, progress));
    add(
        "run/diagram",
        (json, progress) -> AlgorithmRun.diagramOf(json, input(json), readOptions, progress));
    endpoints.put(
        "open/file",
        call -> {
          Source upload = upload(call);
          return progress -> networks.add(upload, readOptions);
        });
    endpoints.put(
        "keep",
        call -> {
          Source upload = upload(call);
          return progress -> Map.of("key", networks.keep(upload));
        });
  }

  /** Adds an endpoint whose request is JSON. */
  void add(String path, BiFunction<JsonNode, Progress, Object> work) {
    endpoints.put(
        path,
        call -> {
          JsonNode request = Exchanges.jsonBody(call.exchange(), MOST_JSON_BYTES);
          return progress -> work.apply(request, progress);
        });
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    Endpoint endpoint = endpoints.get(path.substring(PREFIX.length()));
    if (endpoint == null) {
      throw HttpError.notFound(path);
    }
    if (!exchange.getRequestMethod().equals("POST")) {
      exchange.getResponseHeaders().set("Allow", "POST");
      throw new HttpError(405, "this path takes only POST");
    }
    jobs.answer(exchange, endpoint.accept(new Call(exchange, List.of())));
  }

  private Study study(JsonNode choice) {
    return networks.study(Choice.of(choice));
  }

  private Input input(JsonNode request) {
    if (request.has("upload")) {
      return Input.of(networks.file(request.path("upload").asText()));
    }
    return request.has("choice")
        ? Input.of(workingPart(study(request.path("choice")).topology()))
        : Input.withoutFiles(request.path("input").asText());
  }

  /** An algorithm's nodes never learn of the links that failed before it started. */
  private static Topology workingPart(Topology topology) {
    return topology.withoutLinks(topology::isDown);
  }

  private static Source upload(Call call) throws IOException {
    String name = call.query("name").orElse("upload");
    byte[] bytes = Exchanges.body(call.exchange(), MOST_UPLOAD_BYTES);
    if (!name.endsWith(".gz")) {
      return Source.of(name, bytes);
    }
    try (InputStream unpacked = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
      return Source.of(name, unpacked);
    } catch (IOException e) {
      throw FileErrors.reading(name, e);
    }
  }
}
