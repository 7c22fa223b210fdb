package frond.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.List;

/**
 * How long traffic stops on real Open vSwitch when a link of Abilene fails, where the controller
 * must mend it and where the switches have backups. Needs root. The arguments are the schemes to
 * try.
 */
public final class Failover {
  private static final double TARGET_MILLISECONDS = 100;
  private static final double TARGET_RATIO = 1.0 / 3;

  private Failover() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    // A failure leaves the labels of compact as they are, and changes those of ils.
    for (String scheme : args.length > 0 ? List.of(args) : List.of("compact", "ils")) {
      double repair = medianOutage(scheme, "none");
      double backups = medianOutage(scheme, "links");
      Measure.atMost(
          scheme + ": median outage with backups over without", backups / repair, TARGET_RATIO);
    }
  }

  private static double medianOutage(String scheme, String protect)
      throws IOException, InterruptedException {
    Measure.Usage run =
        Measure.frond(
            "mininet",
            "abilene",
            "--scheme",
            scheme,
            "--protect",
            protect,
            "--test",
            "link-failure",
            "--json");
    if (run.status() != 0) {
      throw new IOException("the experiment failed: " + run.out());
    }
    JsonNode result = new JsonMapper().readTree(run.out());
    String what =
        "%s, --protect %s, %d links failed in turn, %d packets lost, longest pause %s ms: "
            .formatted(
                scheme,
                protect,
                result.get("failures").size(),
                result.get("lostPackets").asInt(),
                result.get("pauseMs"));
    double median = result.get("medianMs").asDouble();
    Measure.atMost(what + "median outage, ms", median, TARGET_MILLISECONDS);
    Measure.atMost(
        what + "longest outage, ms", result.get("maxMs").asDouble(), TARGET_MILLISECONDS);
    return median;
  }
}
