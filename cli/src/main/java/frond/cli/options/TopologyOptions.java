package frond.cli.options;

import frond.cli.console.Console;
import frond.topologies.Topologies;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a TOPOLOGY argument is read. */
public final class TopologyOptions {
  /** The help text for a TOPOLOGY parameter. */
  public static final String DESCRIPTION =
      "A file, a bundled network such as abilene, or a generator such as torus:8x8.";

  private static final int MOST_HOSTS = 1000;

  @Option(
      names = "--directed",
      description = "An arc that the file lists without its opposite is a one-way link.")
  private boolean directed;

  @Option(
      names = "--hosts",
      paramLabel = "N",
      description = "Put N hosts on every switch of a network that has none.")
  private @Nullable Integer hosts;

  public ReadOptions readOptions() {
    if (hosts != null && (hosts < 1 || hosts > MOST_HOSTS)) {
      throw new BadInputException("--hosts must be from 1 to " + MOST_HOSTS + ", not " + hosts);
    }
    return new ReadOptions(directed, false, Objects.requireNonNullElse(hosts, 0));
  }

  /** Loads the network, and tells the user what was merged, renamed or left out. */
  public Loaded load(String spec, Console console) {
    return load(spec, readOptions(), console);
  }

  /** The same, for a command that adjusts the {@link #readOptions}. */
  public static Loaded load(String spec, ReadOptions options, Console console) {
    Loaded loaded = Topologies.load(spec, options);
    loaded.notes().forEach(note -> console.note(spec + ": " + note));
    return loaded;
  }
}
