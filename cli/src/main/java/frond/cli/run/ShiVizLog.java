package frond.cli.run;

import com.fasterxml.jackson.databind.json.JsonMapper;
import frond.cli.console.Text;
import frond.protocols.check.Outcome;
import frond.protocols.runtime.Kind;
import frond.protocols.runtime.Step;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A run with vector clocks, as a file that ShiViz opens: its first line is the pattern that parses
 * the rest, and its second, which would separate several runs, is empty.
 */
final class ShiVizLog {
  static final int MOST_STEPS = 10_000;

  private static final String PATTERN = "(?<host>[^\\t\\n]*)\\t(?<clock>[^\\t\\n]*)\\t(?<event>.*)";

  private ShiVizLog() {}

  static void write(Outcome run, Writer out) throws IOException {
    out.write(PATTERN + "\n\n");
    JsonMapper json = new JsonMapper();
    List<Map<String, Integer>> clockByStep = new ArrayList<>();
    Map<String, Map<String, Integer>> clockByHost = new HashMap<>();
    for (Step step : run.steps().stream().limit(MOST_STEPS).toList()) {
      String host = Text.printable(step.node());
      Map<String, Integer> clock = new TreeMap<>(clockByHost.getOrDefault(host, Map.of()));
      if (step.cause() != null && (step.kind() == Kind.RECEIVE || step.kind() == Kind.DUPLICATE)) {
        clockByStep
            .get(step.cause())
            .forEach((other, ticks) -> clock.merge(other, ticks, Math::max));
      }
      clock.merge(host, 1, Integer::sum);
      clockByHost.put(host, clock);
      clockByStep.add(clock);
      StringBuilder event = new StringBuilder(StepText.of(step));
      step.notes().forEach(note -> event.append("; ").append(note));
      String stamp = json.writeValueAsString(clock);
      out.write(host + "\t" + stamp + "\t" + Text.printable(event.toString()) + "\n");
    }
  }
}
