package frond.cli.compare;

import frond.topologies.Topologies;
import frond.topologies.support.BadInputException;
import frond.topologies.support.FileErrors;
import frond.topologies.support.FileGuard;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Turns a folder into the topology files in it. */
public final class Inputs {
  /** Notes, licences, and demands, which are read with the topology beside them. */
  private static final Pattern NO_TOPOLOGY =
      Pattern.compile(
          "\\..*|(readme|licen[cs]es?|copying)(\\..*)?|.*\\.(md|demands)|thumbs\\.db|desktop\\.ini",
          Pattern.CASE_INSENSITIVE);

  private Inputs() {}

  /** A folder's files at any depth, in order of their names; anything else as it is. */
  public static List<String> expand(String input) {
    List<String> files = filesOf(input);
    files.forEach(file -> FileGuard.reading(Path.of(file)));
    return files;
  }

  private static List<String> filesOf(String input) {
    if (!new File(input).isDirectory()
        || Topologies.BUNDLED.contains(input.toLowerCase(Locale.ROOT))) {
      return List.of(input);
    }
    Path folder = Path.of(input);
    try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      List<String> files =
          paths
              .filter(path -> Files.isRegularFile(path) && !isSkipped(folder.relativize(path)))
              .map(Path::toString)
              .sorted()
              .toList();
      if (files.isEmpty()) {
        throw BadInputException.in(input, "the folder holds no topology files");
      }
      return files;
    } catch (IOException e) {
      throw FileErrors.reading(input, e);
    } catch (UncheckedIOException e) {
      throw FileErrors.reading(input, Objects.requireNonNull(e.getCause()));
    }
  }

  private static boolean isSkipped(Path inFolder) {
    return StreamSupport.stream(inFolder.spliterator(), false)
        .anyMatch(name -> NO_TOPOLOGY.matcher(name.toString()).matches());
  }
}
