package frond.cli.emulate;

import com.fasterxml.jackson.databind.json.JsonMapper;
import frond.cli.Frond;
import frond.cli.Run;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.stream.Stream;

/** {@code frond controller} on free loopback ports, in a thread of the test's own JVM. */
final class RunningController implements AutoCloseable {
  private final Thread thread;
  private final String address;

  RunningController(String arguments) throws IOException {
    String[] words =
        ("controller --json --quiet --listen 127.0.0.1:0 --rest 127.0.0.1:0 " + arguments)
            .strip()
            .split(" ", -1);
    PipedReader output = new PipedReader();
    PrintWriter out = new PrintWriter(new PipedWriter(output));
    thread =
        new Thread(
            () -> {
              try (out) {
                Frond.run(out, new PrintWriter(Writer.nullWriter()), words);
              }
            });
    thread.start();
    address =
        new JsonMapper().readTree(new BufferedReader(output).readLine()).get("openflow").asText();
  }

  /** The waits are longer than usual, since the controller shares a busy machine. */
  Run emulate(String arguments) {
    String waits = " --controller-quiet 2s --controller-timeout 120s --controller " + address;
    return Run.frond(Stream.of(("emulate " + arguments + waits).split(" ", -1)).toArray());
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
