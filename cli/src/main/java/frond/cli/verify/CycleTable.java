package frond.cli.verify;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.cli.console.TextTable;
import frond.plan.Buffer;
import frond.plan.verify.BackupVerdict;
import frond.plan.verify.Changeover;
import frond.plan.verify.Wait;
import frond.topologies.model.Topology;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/** A dependency cycle, for a person. */
final class CycleTable {
  private static final int MOST_ROWS = 24;

  private CycleTable() {}

  static void print(Console console, List<Wait> cycle, Topology topology) {
    print(console, cycle, at -> "", topology);
  }

  static void printChangeover(Console console, List<Changeover.Step> cycle, Topology topology) {
    List<Wait> waits = cycle.stream().map(Changeover.Step::cause).toList();
    print(console, waits, at -> cycle.get(at).old() ? " (old plan)" : " (new plan)", topology);
  }

  static void printBackups(Console console, List<BackupVerdict.Step> cycle, Topology topology) {
    List<Wait> waits = cycle.stream().map(BackupVerdict.Step::cause).toList();
    print(console, waits, at -> cycle.get(at).diverted() ? " (backup)" : "", topology);
  }

  private static void print(
      Console console, List<Wait> cycle, IntFunction<String> remark, Topology topology) {
    TextTable table = new TextTable("switch", "port in", "class", "held by a packet");
    for (int at = 0; at < Math.min(MOST_ROWS, cycle.size()); at++) {
      Wait wait = cycle.get(at);
      table.add(
          topology.nodeName(wait.buffer().node()),
          port(wait.buffer(), topology),
          wait.buffer().lane(),
          "from %s to %s%s"
              .formatted(
                  topology.nodeName(wait.flow().source()),
                  wait.destination(topology),
                  remark.apply(at)));
    }
    console.print(table);
    if (cycle.size() > MOST_ROWS) {
      console.println(
          "  and %s more; --json lists all".formatted(Text.count(cycle.size() - MOST_ROWS)));
    }
  }

  /** As the topology's file names it, where it does. */
  private static String port(Buffer buffer, Topology topology) {
    if (buffer.port() == Buffer.NODE_POOL) {
      return "any";
    }
    int channel = topology.channel(buffer.node(), buffer.port());
    return "%s (from %s)"
        .formatted(
            Objects.requireNonNullElse(topology.portName(channel), String.valueOf(buffer.port())),
            topology.nodeName(topology.head(channel)));
  }
}
