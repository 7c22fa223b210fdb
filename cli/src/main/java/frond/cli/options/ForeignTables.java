package frond.cli.options;

import frond.openflow.ofctl.FlowImport;
import frond.plan.Routes;
import frond.routing.foreign.opensm.LftImport;
import frond.routing.foreign.table.NextHopTable;
import frond.topologies.model.Topology;
import frond.topologies.read.Notes;
import frond.topologies.support.BadInputException;
import frond.topologies.support.FileErrors;
import frond.topologies.text.Source;
import java.io.IOException;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads another tool's tables as they stand: a missing route stays a gap, and a loop a loop. */
final class ForeignTables {
  private static final int HEAD_BYTES = 1 << 16;
  private static final Pattern INFINIBAND =
      Pattern.compile("(?m)^\\h*+(Unicast lids|\\w++: Switch 0x)");
  private static final Pattern OPENFLOW = Pattern.compile("actions=|_FLOW reply");

  private ForeignTables() {}

  /**
   * Reads a file, or a folder of flow dumps. The routes' topology is {@code fabric}, but that its
   * hosts are what the tables can address.
   *
   * @param note takes what was assumed or left out
   */
  static Routes read(Path tables, Topology fabric, Consumer<String> note) {
    Notes notes = new Notes();
    Routes routes;
    try {
      routes =
          Files.isDirectory(tables)
              ? FlowImport.readFolder(tables, fabric, notes)
              : readFile(tables, fabric, notes);
    } catch (IOException e) {
      throw FileErrors.reading(tables, e);
    }
    notes.all().forEach(text -> note.accept(tables + ": " + text));
    return routes;
  }

  private static Routes readFile(Path file, Topology fabric, Notes notes) throws IOException {
    String name = file.toString();
    try (PushbackInputStream in = new PushbackInputStream(Source.open(file), HEAD_BYTES)) {
      byte[] start = in.readNBytes(HEAD_BYTES);
      in.unread(start);
      String head = Source.of(name, start).head();
      if (INFINIBAND.matcher(head).find()) {
        return LftImport.read(in, name, fabric, notes);
      }
      if (OPENFLOW.matcher(head).find()) {
        return FlowImport.read(Source.of(name, in), fabric, notes);
      }
      if (NextHopTable.recognises(Source.of(name, start))) {
        return NextHopTable.read(Source.of(name, in), fabric, notes);
      }
    }
    throw BadInputException.in(
        file,
        "is not opensm-lfts.dump, opensm.fdbs, the output of dump_fts or of dump-flows, or a table of node,destination,next (which needs a header if it has more columns)");
  }
}
