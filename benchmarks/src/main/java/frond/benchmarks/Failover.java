package frond.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.List;

/**
 * How long traffic stops on real Open vSwitch when a link of Abilene fails. Needs root. The
 * arguments are the schemes to try.
 */
public final class Failover {
  private static final double TARGET_MILLISECONDS = 100;

  private Failover() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    // A failure leaves the labels of compact as they are, and changes those of ils.
    for (String scheme : args.length > 0 ? List.of(args) : List.of("compact", "ils")) {
      Measure.Usage run =
          Measure.frond(
              "mininet", "abilene", "--scheme", scheme, "--test", "link-failure", "--json");
      if (run.status() != 0) {
        throw new IOException("the experiment failed: " + run.out());
      }
      JsonNode result = new JsonMapper().readTree(run.out());
      String what =
          "%s, %d links failed in turn: ".formatted(scheme, result.get("failures").size());
      Measure.atMost(
          what + "median outage, ms", result.get("medianMs").asDouble(), TARGET_MILLISECONDS);
      Measure.atMost(
          what + "longest outage, ms", result.get("maxMs").asDouble(), TARGET_MILLISECONDS);
    }
  }
}
