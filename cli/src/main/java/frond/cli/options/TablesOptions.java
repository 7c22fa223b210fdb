package frond.cli.options;

import frond.cli.console.Console;
import frond.cli.console.Reads;
import frond.plan.LaneMap;
import frond.routing.foreign.opensm.SubnetFiles.Part;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Tables that another tool made, in place of routing the topology. */
public final class TablesOptions {
  @Option(
      names = "--tables",
      paramLabel = "FILE",
      description =
          "Use another tool's tables for this fabric: a CSV of node,destination,next,"
              + " opensm-lfts.dump, a .fdbs, dump_fts or ovs-ofctl dump-flows; or the folder of"
              + " OpenSM's, ibdiagnet's or the switches' dumps.")
  @Reads
  private @Nullable Path tables;

  @Option(
      names = "--levels",
      paramLabel = "FILE",
      description = "InfiniBand: each path's service level, from ibdiagnet's .psl or saquery -p.")
  @Reads
  private @Nullable Path levels;

  @Option(
      names = "--lanes",
      paramLabel = "FILE",
      description = "InfiniBand: the SL2VL tables, from ibdiagnet's .slvl or opensm-sl2vl.dump.")
  @Reads
  private @Nullable Path lanes;

  @Option(
      names = "--multicast",
      paramLabel = "FILE",
      description = "InfiniBand: the multicast trees for verify, from opensm.mcfdbs.")
  @Reads
  private @Nullable Path multicast;

  @Option(
      names = "--multicast-level",
      paramLabel = "N",
      description = "The service level of all multicast groups. Default: 0.")
  private @Nullable Integer multicastLevel;

  /** Refuses the files that go with tables where there are none. */
  public boolean given() {
    if (tables == null && (!files().isEmpty() || multicastLevel != null)) {
      throw new BadInputException(
          "--levels, --lanes and --multicast go with InfiniBand's tables; give those with --tables");
    }
    return tables != null;
  }

  /** Reads the tables, which must be {@link #given}. Use the topology of the result. */
  public ImportedTables load(Topology fabric, Console console) {
    if (multicast != null || multicastLevel != null) {
      console.note("only verify takes multicast into account");
    }
    return new ForeignTables(files(), false, OptionalInt.empty()).read(fabric, console::note);
  }

  ImportedTables loadWithMulticast(Topology fabric, Console console) {
    if (multicastLevel != null && (multicastLevel < 0 || multicastLevel >= LaneMap.LEVELS)) {
      throw new BadInputException("--multicast-level must be from 0 to 15, not " + multicastLevel);
    }
    OptionalInt level =
        multicastLevel == null ? OptionalInt.empty() : OptionalInt.of(multicastLevel);
    return new ForeignTables(files(), true, level).read(fabric, console::note);
  }

  private Map<Part, Path> files() {
    Map<Part, Path> files = new EnumMap<>(Part.class);
    files.compute(Part.TABLES, (part, none) -> tables);
    files.compute(Part.LEVELS, (part, none) -> levels);
    files.compute(Part.LANES, (part, none) -> lanes);
    files.compute(Part.MULTICAST, (part, none) -> multicast);
    return files;
  }
}
