package frond.cli.options;

import frond.cli.console.Console;
import frond.cli.console.Reads;
import frond.plan.Routes;
import frond.topologies.model.Topology;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Tables that another tool made, in place of routing the topology. */
public final class TablesOptions {
  @Option(
      names = "--tables",
      paramLabel = "FILE",
      description =
          "Use another tool's tables for this fabric: a CSV of node,destination,next, opensm-lfts.dump, opensm.fdbs, dump_fts, or"
              + " ovs-ofctl dump-flows (a file or a folder).")
  @Reads
  private @Nullable Path tables;

  public boolean given() {
    return tables != null;
  }

  /** Reads the tables, which must be {@link #given}. Use the topology of the result. */
  public Routes load(Topology fabric, Console console) {
    return ForeignTables.read(Objects.requireNonNull(tables), fabric, console::note);
  }
}
