package frond.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A whole process that delivered all its packets, and the JSON that it printed. */
record PacketRun(Measure.Usage usage, JsonNode json) {
  static PacketRun of(Measure.Usage usage) throws IOException {
    if (usage.status() != 0) {
      throw new IOException("the run ended with status " + usage.status() + ": " + usage.out());
    }
    return new PacketRun(usage, new JsonMapper().readTree(usage.out()));
  }

  static PacketRun emulate(String input, double load, long packets, String... more)
      throws IOException, InterruptedException {
    List<String> args =
        new ArrayList<>(
            List.of("emulate", input, "--json", "--load=" + load, "--packets=" + packets));
    args.addAll(List.of(more));
    return of(Measure.frond(args.toArray(String[]::new)));
  }

  double figure(String name) {
    return json.required(name).asDouble();
  }

  String outcome() {
    return json.required("outcome").asText();
  }

  double hopsPerCpuSecond() {
    return figure("packetHops") / usage.cpuSeconds();
  }
}
