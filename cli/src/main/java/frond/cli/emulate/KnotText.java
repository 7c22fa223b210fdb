package frond.cli.emulate;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.cli.console.TextTable;
import frond.emulator.engine.Knot;
import frond.plan.Buffer;
import frond.topologies.model.Topology;
import frond.topologies.support.Spelling;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** A knot, for a person. */
public final class KnotText {
  private static final int MOST_ROWS = 16;

  private KnotText() {}

  /** One line on the deadlock, then its buffers: those of the cycle first, in its order. */
  public static void print(Console console, Knot knot, Topology topology) {
    console.println(
        "DEADLOCK (%s) at %s: a knot of %s; %s can never move"
            .formatted(
                Spelling.of(knot.kind()),
                Amounts.time((double) knot.formedAt()),
                Text.count(knot.buffers().size(), "full buffer"),
                Text.count(knot.stuckPackets(), "packet")));
    List<Buffer> shown = knot.cycle().subList(0, Math.min(MOST_ROWS, knot.cycle().size()));
    TextTable table = new TextTable("buffer", "packets", "waits for");
    knot.buffers().stream()
        .sorted(
            Comparator.comparingInt(
                stuck -> Math.floorMod(shown.indexOf(stuck.buffer()), MOST_ROWS + 1)))
        .limit(MOST_ROWS)
        .forEach(
            stuck ->
                table.add(
                    name(stuck.buffer(), topology),
                    Text.count(stuck.packets()),
                    stuck.waitsFor().stream()
                        .map(buffer -> name(buffer, topology))
                        .collect(Collectors.joining("; "))));
    console.print(table);
    if (knot.buffers().size() > MOST_ROWS) {
      console.println("  and " + Text.count(knot.buffers().size() - MOST_ROWS) + " more");
    }
  }

  private static String name(Buffer buffer, Topology topology) {
    String pool =
        buffer.port() == Buffer.NODE_POOL
            ? ""
            : " from " + topology.nodeName(buffer.from(topology).orElseThrow());
    String bufferClass = buffer.lane() == 0 ? "" : ", class " + buffer.lane();
    return topology.nodeName(buffer.node()) + pool + bufferClass;
  }
}
