package frond.cli.options;

import frond.cli.console.Console;
import frond.topologies.Topologies;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import picocli.CommandLine.Option;

/** How a TOPOLOGY argument is read. */
public final class TopologyOptions {
  /** The help text for a TOPOLOGY parameter. */
  public static final String DESCRIPTION =
      "A file, a bundled network such as abilene, or a generator such as torus:8x8.";

  @Option(
      names = "--directed",
      description = "An arc that the file lists without its opposite is a one-way link.")
  private boolean directed;

  public ReadOptions readOptions() {
    return directed ? ReadOptions.DEFAULT.asDirected() : ReadOptions.DEFAULT;
  }

  /** Loads the network, and tells the user what was merged, renamed or left out. */
  public Loaded load(String spec, Console console) {
    return load(spec, readOptions(), console);
  }

  /** The same, for a command that adjusts the {@link #readOptions}. */
  public Loaded load(String spec, ReadOptions options, Console console) {
    Loaded loaded = Topologies.load(spec, options);
    loaded.notes().forEach(note -> console.note(spec + ": " + note));
    return loaded;
  }
}
