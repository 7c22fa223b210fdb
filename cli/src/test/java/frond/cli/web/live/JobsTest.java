package frond.cli.web.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import frond.controller.server.http.GuardedServer;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class JobsTest {
  @Test
  void reportsProgressAndStopsWhenTheClientHangsUp() throws Exception {
    CompletableFuture<CancellationException> stopped = new CompletableFuture<>();
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (GuardedServer server =
        new GuardedServer(new InetSocketAddress(loopback, 0), Optional.empty())) {
      server.open();
      server.mount(
          "/",
          exchange ->
              new Jobs()
                  .answer(
                      exchange,
                      progress -> {
                        try {
                          while (true) {
                            progress.report("counting", 1, 4);
                            LockSupport.parkNanos(1_000_000);
                          }
                        } catch (CancellationException e) {
                          return stopped.complete(e);
                        }
                      }));
      try (Socket client = new Socket(loopback, server.address().getPort())) {
        client.setSoTimeout(60_000);
        client.getOutputStream().write("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(UTF_8));
        BufferedReader answer =
            new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
        assertThat(answer.lines().filter(line -> line.contains("counting")).findFirst())
            .contains("{\"task\":\"counting\",\"share\":0.25}");
        assertThat(stopped).isNotDone();
      }
      assertThat(stopped).succeedsWithin(Duration.ofMinutes(1));
    }
  }
}
