package frond.topologies;

import frond.topologies.formats.Format;
import frond.topologies.generate.Generator;
import frond.topologies.generate.Hosts;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** Finds the network that a user names: a file, a bundled name or a generator. */
public final class Topologies {
  /** The networks that come with frond. */
  public static final List<String> BUNDLED =
      List.of("abilene", "b4", "geant2001", "nsfnet", "petersen");

  private Topologies() {}

  /** The network alone, read with the default options. */
  public static Topology get(String spec) {
    return load(spec, ReadOptions.DEFAULT).topology();
  }

  /** Takes {@code spec} for a file if there is one of that name, else for a built-in network. */
  public static Loaded load(String spec, ReadOptions options) {
    File file = new File(spec);
    if (!file.exists() || file.isDirectory()) {
      Optional<Loaded> builtIn = builtIn(spec);
      if (builtIn.isPresent()) {
        return withHosts(builtIn.get(), options);
      }
    }
    if (!file.exists() && !spec.contains(".") && !spec.contains("/")) {
      throw BadInputException.in(
          spec,
          "no such file, bundled network (%s) or generator (%s); the file would be %s"
              .formatted(
                  String.join(", ", BUNDLED),
                  String.join(", ", Generator.usages()),
                  file.getAbsolutePath()));
    }
    return read(Source.of(Path.of(spec)), options);
  }

  /** A bundled network or a generator's. This never looks at the user's files. */
  public static Optional<Loaded> builtIn(String spec) {
    String name = spec.toLowerCase(Locale.ROOT);
    if (BUNDLED.contains(name)) {
      return Optional.of(bundled(name));
    }
    return Generator.generate(spec).map(topology -> Loaded.of(topology, "generator"));
  }

  /** Reads a file or an upload, whose content tells its format. */
  public static Loaded read(Source source, ReadOptions options) {
    return withHosts(Format.of(source).read(source, options), options);
  }

  private static Loaded withHosts(Loaded loaded, ReadOptions options) {
    return options.hosts() == 0 ? loaded : Hosts.onEverySwitch(loaded, options.hosts());
  }

  private static Loaded bundled(String name) {
    try (InputStream in = Topologies.class.getResourceAsStream(name + ".json")) {
      Source source = Source.of(name, Objects.requireNonNull(in).readAllBytes());
      return Loaded.of(read(source, ReadOptions.DEFAULT).topology(), "bundled");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
