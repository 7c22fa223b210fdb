package frond.cli.web;

import static frond.cli.Run.frond;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.protocols.api.Algorithm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServeCommandTest {
  private static final JsonMapper MAPPER = new JsonMapper();
  private static final HttpClient CLIENT = HttpClient.newHttpClient();
  private static Served served;

  @TempDir Path folder;

  @BeforeAll
  static void serve() throws IOException {
    served = Served.start("line:2");
  }

  @AfterAll
  static void stop() {
    served.close();
  }

  private static HttpResponse<String> post(String path, byte[] body) throws Exception {
    return CLIENT.send(
        HttpRequest.newBuilder(served.url().resolve("api/" + path))
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofByteArray(body))
            .build(),
        BodyHandlers.ofString());
  }

  /** The last line of the answer. */
  private static JsonNode ask(String path, Object request) throws Exception {
    byte[] body =
        request instanceof String text ? text.getBytes(UTF_8) : MAPPER.writeValueAsBytes(request);
    List<String> lines = post(path, body).body().lines().toList();
    return MAPPER.readTree(lines.get(lines.size() - 1));
  }

  private static JsonNode result(String path, Object request) throws Exception {
    JsonNode answer = ask(path, request);
    assertThat(answer.has("result")).as("%s gave %s", request, answer).isTrue();
    return answer.get("result");
  }

  private static ObjectNode open(String name) throws Exception {
    return (ObjectNode) result("open/built-in", Map.of("name", name));
  }

  private static String statusOf(String request) throws IOException {
    try (Socket socket = new Socket(served.url().getHost(), served.url().getPort())) {
      socket.getOutputStream().write((request + "\r\nContent-Length: 0\r\n\r\n").getBytes(UTF_8));
      return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
    }
  }

  @Test
  void listensOnLoopbackAndChecksHostAndOrigin() throws IOException {
    assertThat(served.url().getHost()).isEqualTo("127.0.0.1");
    assertThat(statusOf("GET / HTTP/1.1\r\nHost: localhost")).contains("200");
    assertThat(statusOf("GET / HTTP/1.1\r\nHost: other.example")).contains("403");
    assertThat(
            statusOf(
                "POST /api/open/file HTTP/1.1\r\nHost: localhost\r\nOrigin: http://other.example"))
        .contains("403");
  }

  @Test
  void saysWhenThePortIsTaken() {
    frond("serve", "--listen", served.url().getPort()).isRefused("cannot listen", "--listen");
  }

  @Test
  void limitsUploads() throws Exception {
    assertThat(post("open/file", new byte[(32 << 20) + 1]).statusCode()).isEqualTo(413);
  }

  @Test
  void readsNoPathThatARequestNames() throws Exception {
    String path = Files.writeString(folder.resolve("private.txt"), "S1 secret holder\n").toString();
    assertThat(statusOf("GET " + path + " HTTP/1.1\r\nHost: localhost")).contains("404");
    assertThat(ask("open/built-in", Map.of("name", path)).path("error").asText())
        .contains("no bundled network");
    Files.writeString(folder.resolve("private.edges"), "secret holder\n");
    for (Algorithm algorithm : Algorithm.all()) {
      for (String named : List.of(path, path.replace(".txt", ".edges"))) {
        JsonNode answer =
            ask("run", Map.of("algorithm", algorithm.name(), "seed", 1, "input", named));
        assertThat(answer.has("error")).as(algorithm.name()).isTrue();
        assertThat(answer.toString()).doesNotContain("secret");
      }
    }
    JsonNode upload = result("open/file?name=" + URLEncoder.encode(path, UTF_8), "a b\n");
    assertThat(result("sections/network", upload).get("nodes").findValuesAsText("name"))
        .containsExactly("a", "b");
  }

  @Test
  void failedLinkCarriesNothingAndTheOthersKeepTheirWays() throws Exception {
    ObjectNode ring = open("ring:4");
    ring.putArray("failed").add(1);
    assertThat(result("sections/plan", ring).at("/routing/load"))
        .map(JsonNode::asInt)
        .containsExactly(3, 3, 0, 0, 3, 3, 4, 4);
    ring.withArray("failed").add(3);
    assertThat(result("sections/plan", ring).at("/routing/verdict/cutOffPairs").asInt())
        .isEqualTo(8);
    ring.withArray("failed").add(4);
    assertThat(ask("sections/plan", ring).path("error").asText()).contains("only 4 links");
  }

  @Test
  void uploadedPlanKeepsItsTablesUntilItsSchemeIsChanged() throws Exception {
    JsonNode saved = frond("route", "ring:5", "--scheme", "tree", "--root", "3", "--json").json();
    ObjectNode choice = (ObjectNode) result("open/file?name=plan.json", saved.toString());
    assertThat(
            result("sections/plan", choice.put("classes", "hops"))
                .at("/routing/tables/labels/3")
                .asInt())
        .isZero();
    assertThat(
            result("sections/plan", choice.put("scheme", "shortest"))
                .at("/routing/entries")
                .asInt())
        .isEqualTo(20);
  }

  @Test
  void badUploadGetsItsLineAndCause() throws Exception {
    assertThat(ask("open/file?name=net.edges", "a b 1\nb c heavy\n").path("error").asText())
        .contains("net.edges: line 2", "heavy");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "uniform",
        "flow",
        "hotspot",
        "incast",
        "permutation",
        "tornado",
        "transpose",
        "bit-complement",
        "all-to-all",
        "shift",
        "all-reduce"
      })
  void everyPatternIsDelivered(String pattern) throws Exception {
    Map<String, Object> request =
        Map.of(
            "choice",
            open("torus:4x4"),
            "pattern",
            pattern,
            "load",
            0.3,
            "packets",
            300,
            "bufferSize",
            2,
            "seed",
            1,
            "source",
            0,
            "destination",
            10);
    JsonNode run = result("traffic", request);
    assertThat(run.at("/summary/delivered").asInt()).isEqualTo(300);
    assertThat(run.at("/recording/hops")).hasSize(run.at("/summary/packetHops").asInt());
  }

  @Test
  void everyAlgorithmRunsAsOnTheCommandLine() throws Exception {
    for (Algorithm algorithm : Algorithm.all()) {
      String name = algorithm.name();
      JsonNode run =
          result("run", Map.of("algorithm", name, "seed", 3, "input", algorithm.sampleInput()));
      assertThat(run.get("messages"))
          .as(name)
          .isEqualTo(frond("run", name, "--seed", 3, "--json").json().get("messages"));
      assertThat(run.get("steps"))
          .hasSameSizeAs(frond("run", name, "--seed", 3, "--log", "--json").json().get("steps"));
    }
  }
}
