package frond.cli.emulate;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.emulator.engine.Recovery;
import frond.emulator.hardware.Spread;
import frond.emulator.result.Measurement;
import frond.emulator.result.Measurement.Latency;
import frond.emulator.result.Measurement.LinkUse;
import frond.emulator.result.Measurement.Occupancy;
import frond.emulator.result.Result;
import frond.emulator.result.Result.FlowResult;
import frond.emulator.traffic.CollectiveTraffic;
import frond.emulator.traffic.Traffic;
import frond.plan.Plan;
import frond.topologies.model.Topology;
import frond.topologies.support.Spelling;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Collectors;

/** One run, for a person. */
final class ResultText {
  static final String TOO_SHORT =
      "too short to tell whether the backlog grows; raise --packets or --duration.";

  private static final int MOST_ITEMS = 6;

  private final Console console;
  private final Plan plan;
  private final Topology topology;
  private final Result result;
  private final Measurement measured;

  ResultText(Console console, Plan plan, Result result) {
    this.console = console;
    this.plan = plan;
    this.result = result;
    topology = plan.topology();
    measured = result.measured();
  }

  void print(String name, Traffic traffic, Spread spread) {
    console.println(
        "%s: %s tables, %s buffers in %s, %s"
            .formatted(
                topology.name(),
                plan.scheme(),
                Spelling.of(plan.buffers()),
                Text.count(plan.laneCount(), "class"),
                name + (spread != Spread.FLOW ? ", " + Spelling.of(spread) + " spreading" : "")));
    row(
        "packets",
        "%s injected, %s delivered, %s dropped, %s in flight"
            .formatted(
                Text.count(result.injected()),
                Text.count(result.delivered()),
                Text.count(result.dropped()),
                Text.count(result.inFlight())));
    if (result.dropped() > 0) {
      row(
          "drops",
          result.drops().entrySet().stream()
              .map(drop -> Text.count(drop.getValue()) + " " + Spelling.of(drop.getKey()))
              .collect(Collectors.joining(", ")));
    }
    if (!result.deadlocked() && result.delivered() > 0) {
      printMeasurement();
    }
    printOrder();
    printFlows();
    if (traffic instanceof CollectiveTraffic) {
      row(
          "completed",
          result.completionTime().isEmpty()
              ? "never: not every message arrived"
              : "in " + Amounts.time((double) result.completionTime().getAsLong()));
    }
    result.recovery().ifPresent(this::printRecovery);
    result
        .knot()
        .ifPresentOrElse(knot -> KnotText.print(console, knot, topology), this::printVerdict);
    result.cutOff().statement().ifPresent(console::println);
  }

  private void printMeasurement() {
    row(
        "measured",
        "from %s to %s; a packet time is %s"
            .formatted(
                Amounts.time((double) measured.from()),
                Amounts.time((double) measured.to()),
                Amounts.time(result.packetTime())));
    row(
        "load",
        "%s offered, %s accepted (%s in all); fairness %s"
            .formatted(
                Amounts.number(measured.offeredLoad()),
                Amounts.number(measured.acceptedLoad()),
                Amounts.rate(measured.bitsPerSecond()),
                Text.fixed(measured.fairness(), 3)));
    Latency latency = measured.latency();
    if (latency.packets() > 0) {
      row(
          "latency",
          "mean %s, median %s, 99%% %s, max %s"
              .formatted(
                  Amounts.time(latency.mean()),
                  Amounts.time((double) latency.p50()),
                  Amounts.time((double) latency.p99()),
                  Amounts.time((double) latency.max())));
    }
    row(
        "hops",
        "mean %s, %s in all"
            .formatted(Amounts.number(result.meanHops()), Text.count(result.packetHops())));
    measured.links().stream()
        .max(Comparator.comparingDouble(LinkUse::utilization))
        .ifPresent(this::printLinks);
    row("buffers", occupancy());
  }

  private void printLinks(LinkUse busiest) {
    double mean = measured.links().stream().mapToDouble(LinkUse::utilization).average().orElse(0);
    row(
        "links",
        "%s%% busy on average, %s%% from %s to %s"
            .formatted(
                Text.fixed(100 * mean, 1),
                Text.fixed(100 * busiest.utilization(), 1),
                topology.nodeName(topology.tail(busiest.channel())),
                topology.nodeName(topology.head(busiest.channel()))));
  }

  private String occupancy() {
    List<Occupancy> classes = measured.occupancy();
    return "mean packets by class %s; at most %s in one buffer"
        .formatted(
            some(classes.stream().map(held -> Amounts.number(held.meanPackets())).toList()),
            Text.count(classes.stream().mapToInt(Occupancy::peakPackets).max().orElse(0)));
  }

  private void printOrder() {
    if (result.reordered() > 0) {
      row(
          "order",
          "%s (%s%%) arrived after a later one of the same flow"
              .formatted(
                  Text.count(result.reordered(), "packet"),
                  Amounts.number(
                      100.0 * (double) result.reordered() / (double) result.delivered())));
    } else if (!result.deadlocked() && result.delivered() > 0) {
      row("order", "no packet was reordered");
    }
  }

  private void printFlows() {
    List<FlowResult> flows = result.flows();
    if (flows.isEmpty()) {
      return;
    }
    LongSummaryStatistics times =
        flows.stream().flatMapToLong(flow -> flow.completionTime().stream()).summaryStatistics();
    String complete =
        Text.count(times.getCount()) + " of " + Text.count(flows.size()) + " complete";
    row(
        "flows",
        times.getCount() == 0
            ? complete
            : "%s, in %s on average and %s at most"
                .formatted(
                    complete,
                    Amounts.time(times.getAverage()),
                    Amounts.time((double) times.getMax())));
  }

  private void printRecovery(Recovery.Report report) {
    row(
        "recovery",
        "%s after %s: %s (%s false), %s lost"
            .formatted(
                Spelling.of(report.method()),
                Amounts.time((double) report.timeout()),
                Text.count(report.alarms(), "alarm"),
                Text.count(report.falseAlarms()),
                Text.count(report.packetsLost(), "packet")));
    if (report.alarms() > report.falseAlarms()) {
      row(
          "detection",
          "%s after the knot closed on average, %s at most%s"
              .formatted(
                  Amounts.time(report.meanTimeToDetect()),
                  Amounts.time((double) report.maxTimeToDetect()),
                  report.probeMessages() == 0
                      ? ""
                      : "; " + Text.count(report.probeMessages(), "probe message")));
    }
  }

  private void printVerdict() {
    String fate =
        result.deliveredAll()
            ? "Every packet was delivered."
            : "LOST: " + Text.count(result.dropped(), "packet") + ".";
    String coping =
        switch (result.outcome()) {
          case STABLE, DEADLOCKED -> "";
          case INCONCLUSIVE -> " Inconclusive: the run is " + TOO_SHORT;
          case SATURATED ->
              " Saturated: the network keeps moving, but falls ever further behind what is offered.";
          case STARVED ->
              " Starved: the network keeps moving, but almost nothing gets through from "
                  + some(measured.starved().stream().map(topology::nodeName).toList())
                  + ".";
        };
    console.println(result.injected() == 0 ? "No packet was sent." : fate + coping);
  }

  private static String some(List<String> items) {
    String first = String.join(", ", items.subList(0, Math.min(MOST_ITEMS, items.size())));
    return items.size() <= MOST_ITEMS
        ? first
        : first + " and " + (items.size() - MOST_ITEMS) + " more";
  }

  private void row(String label, String text) {
    console.println("  %-10s %s".formatted(label, text));
  }
}
