package frond.cli.web;

import static frond.cli.Run.frond;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

final class Reports {

  private Reports() {}

  /** Runs {@code frond report} into a new file in the folder, and returns that file's address. */
  static String write(Path folder, Object... arguments) throws IOException {
    Path file = Files.createTempFile(folder, "report", ".html");
    frond(Stream.concat(Stream.of("report", "-o", file), Stream.of(arguments)).toArray()).exits(0);
    return file.toUri().toString();
  }
}
