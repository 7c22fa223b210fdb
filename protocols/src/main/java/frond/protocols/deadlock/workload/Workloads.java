package frond.protocols.deadlock.workload;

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
import java.util.function.Consumer;

/** Finds the workload that a user names: a file, a bundled example or the generator. */
public final class Workloads {
  /** The examples that come with frond. */
  public static final List<String> BUNDLED =
      List.of(
          "crossing",
          "timestamps",
          "starvation",
          "phantom",
          "two-sites",
          "four-sites",
          "probe-chain",
          "probe-cycle",
          "messages-running",
          "messages-knot");

  private static final int MOST_LINES = 100_000;

  private Workloads() {}

  /**
   * Takes {@code spec} for a file if there is one of that name.
   *
   * @param notes is told of whatever in a file was left out
   */
  public static Workload load(String spec, Consumer<String> notes) {
    File file = new File(spec);
    boolean looksLikeAPath = spec.contains(".") || spec.contains("/");
    boolean fromFile =
        isBuiltIn(spec) ? file.exists() && !file.isDirectory() : file.exists() || looksLikeAPath;
    return fromFile ? read(Source.of(Path.of(spec)), notes) : builtIn(spec);
  }

  /** A bundled example or a generated workload. This never looks at the user's files. */
  public static Workload builtIn(String spec) {
    if (!isBuiltIn(spec)) {
      throw BadInputException.in(
          spec,
          "no such file, bundled example (%s) or generator (workload:NAME=NUMBER,...)"
              .formatted(String.join(", ", BUNDLED)));
    }
    return Generator.accepts(spec)
        ? Generator.generate(spec)
        : read(bundled(spec.toLowerCase(Locale.ROOT)), note -> {});
  }

  private static boolean isBuiltIn(String spec) {
    return Generator.accepts(spec) || BUNDLED.contains(spec.toLowerCase(Locale.ROOT));
  }

  /** Reads a script or a wait-for file; the content tells which. */
  public static Workload read(Source source, Consumer<String> notes) {
    if (source.textOfLines().lines().skip(MOST_LINES).anyMatch(line -> !line.isBlank())) {
      throw BadInputException.in(
          source.name(), "longer than the limit of " + MOST_LINES + " lines");
    }
    Consumer<String> named = note -> notes.accept(source.name() + ": " + note);
    Workload workload =
        Script.recognises(source) ? Script.read(source, named) : WaitForFile.read(source, named);
    if (workload.jobs().isEmpty()) {
      named.accept("it has no rows, so nobody waits");
    }
    return workload;
  }

  private static Source bundled(String name) {
    try (InputStream in = Workloads.class.getResourceAsStream(name + ".txt")) {
      return Source.of(name, Objects.requireNonNull(in).readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
