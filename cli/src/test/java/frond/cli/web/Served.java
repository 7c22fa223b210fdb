package frond.cli.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.json.JsonMapper;
import frond.cli.Frond;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.net.URI;
import java.util.stream.Stream;

/** {@code frond serve} on a free port, in a thread of the test's own JVM. */
record Served(URI url, Thread thread) implements AutoCloseable {
  static Served start(String... arguments) throws IOException {
    PipedWriter out = new PipedWriter();
    BufferedReader said = new BufferedReader(new PipedReader(out));
    Thread thread =
        new Thread(
            () -> {
              try (PrintWriter writer = new PrintWriter(out)) {
                PrintWriter err = new PrintWriter(System.err, true, UTF_8);
                Frond.run(
                    writer,
                    err,
                    Stream.concat(
                            Stream.of("serve", "--listen", "0", "--json"), Stream.of(arguments))
                        .toArray(String[]::new));
              }
            });
    thread.start();
    return new Served(
        URI.create(new JsonMapper().readTree(said.readLine()).get("url").asText()), thread);
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
