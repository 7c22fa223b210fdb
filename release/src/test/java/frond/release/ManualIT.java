package frond.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import frond.cli.Frond;
import frond.topologies.testing.SharedData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands that the manual shows, and compares the output that it shows. */
class ManualIT {
  private static final Path ROOT = SharedData.root();
  private static final Pattern EXAMPLE =
      Pattern.compile("```sh\n([^`]*)```(?:\n\n```text\n([^`]*)```)?");

  /** These serve until stopped, or have tests of their own as root; here they are only parsed. */
  private static final Pattern NOT_RUN =
      Pattern.compile("(?:sudo )?\\./frond ((?:controller|serve|mininet)\\b.*|.*--controller .*)");

  @TestFactory
  List<DynamicContainer> commandsWork(@TempDir Path scratch) throws Exception {
    List<DynamicContainer> containers = new ArrayList<>();
    for (Path page : ManualLinksTest.pages()) {
      Path folder = Files.createTempDirectory(scratch, "page");
      Shell.run(folder, "ln -s \"$1/frond\" && cp -r \"$1/examples\" .", ROOT).output();
      Matcher examples = EXAMPLE.matcher(Files.readString(page));
      containers.add(
          dynamicContainer(
              ROOT.relativize(page).toString(),
              examples
                  .results()
                  .map(found -> dynamicTest(found.group(1), () -> run(found, folder)))));
    }
    return containers;
  }

  private static void run(MatchResult example, Path folder) throws Exception {
    StringBuilder printed = new StringBuilder();
    for (String line : example.group(1).replace("\\\n", "").lines().toList()) {
      Matcher server = NOT_RUN.matcher(line.replaceFirst(" +[#&].*", ""));
      if (server.matches()) {
        String[] args = server.group(1).split(" +", -1);
        Frond.commandLine(args).parseArgs(args);
      } else if (line.startsWith("./frond ")) {
        Shell shell = Shell.run(folder, line);
        assertThat(shell.status()).as("%s%n%s", line, shell.err()).isIn(0, 1);
        assertThat(shell.err()).doesNotContain("Exception");
        printed.append(shell.err()).append(shell.out());
      }
    }
    if (example.group(2) != null && !printed.isEmpty()) {
      assertThat(printed.toString())
          .as(example.group(1))
          .containsIgnoringWhitespaces(
              Stream.of(example.group(2).split("\n|\\.\\.\\.|…", -1))
                  .filter(piece -> !piece.isBlank())
                  .toArray(String[]::new));
    }
  }
}
