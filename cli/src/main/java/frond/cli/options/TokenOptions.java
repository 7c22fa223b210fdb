package frond.cli.options;

import frond.cli.console.Reads;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The secret that HTTP clients must present. It is no argument, as those show to every user. */
public final class TokenOptions {
  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description =
          "Holds the token that HTTP clients must send. Default: $FROND_TOKEN. Needed on any address"
              + " but loopback.")
  @Reads
  private @Nullable Path file;

  public Optional<String> token() {
    if (file == null) {
      return Optional.ofNullable(System.getenv("FROND_TOKEN"))
          .map(String::strip)
          .filter(t -> !t.isEmpty());
    }
    String token = Source.of(file).text().strip();
    if (!token.matches("\\p{Graph}+")) {
      throw BadInputException.in(file, "a token is one word of ASCII letters, digits or signs");
    }
    return Optional.of(token);
  }
}
