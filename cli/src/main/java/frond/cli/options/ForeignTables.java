package frond.cli.options;

import frond.openflow.ofctl.FlowImport;
import frond.routing.foreign.opensm.LftImport;
import frond.routing.foreign.opensm.SubnetFiles;
import frond.routing.foreign.opensm.SubnetFiles.Part;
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
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads another tool's tables as they stand: a missing route stays a gap, and a loop a loop.
 *
 * @param given the files that the user named; the tables may be a folder
 */
record ForeignTables(Map<Part, Path> given, boolean withMulticast, OptionalInt multicastLevel) {
  private static final int HEAD_BYTES = 1 << 16;
  private static final Pattern INFINIBAND =
      Pattern.compile("(?m)^\\h*+(Unicast lids|\\w++: Switch 0x)");
  private static final Pattern OPENFLOW = Pattern.compile("actions=|_FLOW reply|group_id=");

  /**
   * The routes' topology is {@code fabric}, but that its hosts are what the tables can address.
   *
   * @param note takes what was assumed or left out
   */
  ImportedTables read(Topology fabric, Consumer<String> note) {
    Path tables = new SubnetFiles(given).tables();
    Notes notes = new Notes();
    ImportedTables imported;
    try {
      imported =
          Files.isDirectory(tables)
              ? readFolder(tables, fabric, notes)
              : readFile(named(), fabric, notes);
    } catch (IOException e) {
      throw FileErrors.reading(tables, e);
    }
    if (imported.infiniBand().isEmpty() && (given.size() > 1 || multicastLevel.isPresent())) {
      throw BadInputException.in(
          tables,
          "these are not InfiniBand's tables, so --levels, --lanes and --multicast do not apply");
    }
    notes.all().forEach(text -> note.accept(tables + ": " + text));
    return imported;
  }

  private Set<Part> wanted() {
    return withMulticast
        ? EnumSet.allOf(Part.class)
        : EnumSet.of(Part.TABLES, Part.LEVELS, Part.LANES);
  }

  private SubnetFiles named() {
    return new SubnetFiles(given).only(wanted());
  }

  private ImportedTables readFolder(Path folder, Topology fabric, Notes notes) throws IOException {
    Optional<SubnetFiles> found = named().completedFromFolder(wanted());
    if (found.isEmpty()) {
      return ImportedTables.inOneClass(FlowImport.readFolder(folder, fabric, notes));
    }
    notes.add(
        found.get().files().values().stream()
            .filter(file -> !given.containsValue(file))
            .map(file -> String.valueOf(file.getFileName()))
            .collect(Collectors.joining(", ", "reading ", "")));
    return readFile(found.get(), fabric, notes);
  }

  private ImportedTables readFile(SubnetFiles files, Topology fabric, Notes notes)
      throws IOException {
    String name = files.tables().toString();
    try (PushbackInputStream in =
        new PushbackInputStream(Source.open(files.tables()), HEAD_BYTES)) {
      byte[] start = in.readNBytes(HEAD_BYTES);
      in.unread(start);
      String head = Source.of(name, start).head();
      if (INFINIBAND.matcher(head).find()) {
        return withLanes(LftImport.read(in, name, fabric, notes), files, notes);
      }
      if (OPENFLOW.matcher(head).find()) {
        return ImportedTables.inOneClass(FlowImport.read(Source.of(name, in), fabric, notes));
      }
      if (NextHopTable.recognises(Source.of(name, start))) {
        return ImportedTables.inOneClass(NextHopTable.read(Source.of(name, in), fabric, notes));
      }
    }
    throw BadInputException.in(
        name,
        "is not opensm-lfts.dump, a .fdbs, the output of dump_fts or of dump-flows, or a table of node,destination,next (which needs a header if it has more columns)");
  }

  private ImportedTables withLanes(LftImport.Tables tables, SubnetFiles files, Notes notes) {
    if (multicastLevel.isPresent() && !files.has(Part.MULTICAST)) {
      throw new BadInputException(
          "--multicast-level needs the groups' trees; give those with --multicast");
    }
    return new ImportedTables(
        tables.routes(),
        files.rule(tables, notes),
        Optional.of(new ImportedTables.InfiniBand(files, files.groups(tables, multicastLevel))));
  }
}
