package frond.controller.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.topologies.support.BadInputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuardedServerTest {
  private static final String JSON = "Content-Type: application/json";

  private final AtomicInteger served = new AtomicInteger();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200 | GET  | Host: localhost:8181
          200 | GET  | Host: [::1]:8181
          200 | POST | Host: 127.0.0.1:8181; Origin: http://127.0.0.1:8181; Sec-Fetch-Site: same-origin
          200 | GET  | Host: localhost; Sec-Fetch-Site: cross-site
          403 | GET  | Host: rebound.example:8181
          403 | GET  | Host: 127.0.0.1.rebound.example
          403 | POST | Host: localhost:8181; Origin: http://other.example
          403 | POST | Host: localhost:8181; Origin: http://localhost:3000
          403 | POST | Host: localhost:8181; Origin: null
          403 | POST | Host: localhost:8181; Sec-Fetch-Site: same-site
          403 | OPTIONS | Host: localhost:8181; Origin: http://other.example
          """)
  void withoutATokenOnlyLoopbacksOwnRequestsPass(int status, String method, String headers)
      throws IOException {
    assertStatus(status, Optional.empty(), method, headers + "; " + JSON, "{}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200 | Host: lab.example; Authorization: Bearer sesame
          200 | Host: lab.example; Authorization: Basic b25vczpzZXNhbWU=
          401 | Host: localhost
          401 | Host: localhost; Authorization: Bearer sesam
          401 | Host: localhost; Authorization: Basic !
          403 | Host: lab.example; Authorization: Bearer sesame; Origin: http://other.example
          """)
  void withATokenEveryRequestNeedsIt(int status, String headers) throws IOException {
    assertStatus(status, Optional.of("sesame"), "POST", headers + "; " + JSON, "{}");
  }

  @Test
  void aRequestThatComesTooEarlyWaitsUntilAllIsMounted() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (GuardedServer server =
            new GuardedServer(new InetSocketAddress(loopback, 0), Optional.empty());
        Socket client = new Socket(loopback, server.address().getPort())) {
      client
          .getOutputStream()
          .write("GET /late HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(UTF_8));
      client.setSoTimeout(200);
      assertThatThrownBy(client.getInputStream()::read).isInstanceOf(SocketTimeoutException.class);

      server.mount("/late", exchange -> Exchanges.sendJson(exchange, 200, "here"));
      server.open();
      client.setSoTimeout(60_000);
      assertThat(client.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 200");
    }
  }

  @Test
  void bodiesMustBeDeclaredJsonAndSmall() throws IOException {
    assertStatus(415, Optional.empty(), "POST", "Host: localhost; Content-Type: text/plain", "{}");
    assertStatus(413, Optional.empty(), "POST", "Host: localhost; " + JSON, " ".repeat(200) + "{}");
  }

  @Test
  void anyOtherAddressIsRefusedWithoutAToken() {
    assertThatThrownBy(() -> new GuardedServer(new InetSocketAddress(0), Optional.empty()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("token");
  }

  private void assertStatus(
      int status, Optional<String> token, String method, String headers, String body)
      throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (GuardedServer server = new GuardedServer(new InetSocketAddress(loopback, 0), token);
        Socket client = new Socket(loopback, server.address().getPort())) {
      server.mount("/", exchange -> Exchanges.sendJson(exchange, 418, "the shorter prefix"));
      server.mount(
          "/page",
          exchange -> {
            Exchanges.jsonBody(exchange, 100);
            Exchanges.sendJson(exchange, 200, served.incrementAndGet());
          });
      server.open();
      String request =
          "%s /page HTTP/1.1\r\n%s\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"
              .formatted(method, headers.replace("; ", "\r\n"), body.length(), body);
      client.getOutputStream().write(request.getBytes(UTF_8));
      String response = new String(client.getInputStream().readAllBytes(), UTF_8);
      assertThat(response)
          .startsWith("HTTP/1.1 " + status)
          .doesNotContainIgnoringCase("Access-Control");
      assertThat(served).hasValue(status == 200 ? 1 : 0);
    }
  }
}
