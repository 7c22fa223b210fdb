package frond.cli.console;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import frond.cli.Frond;
import frond.cli.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * No output lands on an input or another output. The commands and options are found, not listed.
 */
class FileArgumentsTest {
  private static final String RING = "a b\nb c\nc a\n";

  @TempDir Path folder;
  private Path input;

  record Output(CommandSpec command, OptionSpec option) {
    boolean isFolder() {
      return !FileArguments.markOf(option, Writes.class).orElseThrow().inFolder().isEmpty();
    }

    /** Runs the command on an input, with this option set so that it writes {@code file}. */
    Run run(Path input, Path file, Object... more) {
      List<Object> words = new ArrayList<>(List.of(command.name()));
      command
          .positionalParameters()
          .forEach(each -> words.add(each.paramLabel().equals("ALGORITHM") ? "bully" : input));
      words.addAll(List.of(option.longestName(), isFolder() ? file.getParent() : file));
      words.addAll(List.of(more));
      for (OptionSpec needed : command.options()) {
        if (needed.required() && !words.contains(needed.longestName())) {
          words.addAll(List.of(needed.longestName(), "/dev/null"));
        }
      }
      if (command.findOption("--to") != null) {
        words.add("--to=edges");
      }
      return frond(words.toArray());
    }

    @Override
    public String toString() {
      return command.name() + " " + option.longestName();
    }
  }

  private static Stream<CommandSpec> commands() {
    return Frond.commandLine().getSubcommands().values().stream().map(CommandLine::getCommandSpec);
  }

  private static Stream<Output> outputsOf(CommandSpec command) {
    return command.options().stream()
        .filter(option -> FileArguments.markOf(option, Writes.class).isPresent())
        .map(option -> new Output(command, option));
  }

  static Stream<Output> outputs() {
    return commands().flatMap(FileArgumentsTest::outputsOf);
  }

  /** Every file here has a name that export-flows writes, so that a folder is tested alike. */
  private Path fileIn(String subfolder) throws IOException {
    return Files.createDirectories(folder.resolve(subfolder)).resolve("ethers");
  }

  @BeforeEach
  void writeInput() throws IOException {
    input = Files.writeString(fileIn("in"), RING);
  }

  @Test
  void everyPathSaysWhetherItIsReadOrWritten() {
    commands()
        .forEach(
            command ->
                assertThat(command.args().stream().filter(FileArgumentsTest::isPath))
                    .as(command.name())
                    .allMatch(
                        path ->
                            FileArguments.markOf(path, Reads.class).isPresent()
                                != FileArguments.markOf(path, Writes.class).isPresent(),
                        "marked @Reads or @Writes"));
  }

  private static boolean isPath(ArgSpec argument) {
    return argument.paramLabel().matches(".*(FILE|FOLDER|DIR|PATH).*")
        || Arrays.stream(argument.auxiliaryTypes())
            .anyMatch(type -> type == Path.class || type == File.class);
  }

  @ParameterizedTest
  @MethodSource("outputs")
  void noNameOfAnInputIsWritten(Output output) throws IOException {
    Path symbolic = Files.createSymbolicLink(fileIn("symbolic"), Path.of("../in/ethers"));
    Path hard = Files.createLink(fileIn("hard"), input);
    Path door = Files.createSymbolicLink(folder.resolve("door"), input.getParent());
    for (Path name :
        List.of(
            input, symbolic, hard, door.resolve("ethers"), folder.resolve("hard/../in/./ethers"))) {
      output.run(input, name).isRefused("this is an input", output.option().shortestName());
    }
    output.run(symbolic, input).isRefused("this is an input");
    assertThat(input).hasContent(RING);
    assertThat(input.getParent().toFile().list()).containsExactly("ethers");
  }

  /** The input is missing too, so a message about the output shows which was looked at first. */
  @ParameterizedTest
  @MethodSource("outputs")
  void whatCannotBeWrittenIsFoundBeforeAnyWork(Output output) throws IOException {
    Path missing = folder.resolve("missing.edges");
    Path loop = Files.createSymbolicLink(fileIn("loop"), Path.of("ethers"));
    for (Path name :
        List.of(input.resolve("ethers"), Files.createDirectory(fileIn("taken")), loop)) {
      output.run(missing, name).isRefused("cannot write");
    }
    if (!output.isFolder()) {
      output.run(missing, folder.resolve("no/file")).isRefused("cannot write: no such folder");
    }
  }

  @ParameterizedTest
  @MethodSource("outputs")
  void noOtherFileOfTheCommandLineIsWritten(Output output) throws IOException {
    Path other = Files.writeString(fileIn("other"), "kept");
    for (OptionSpec option : output.command().options()) {
      if (FileArguments.markOf(option, Reads.class).isPresent()) {
        output.run(input, other, option.longestName(), other).isRefused("this is an input");
      }
    }
    Path unborn = fileIn("new");
    Path dangling = Files.createSymbolicLink(fileIn("dangling"), unborn);
    for (Output second : outputsOf(output.command()).filter(o -> !o.equals(output)).toList()) {
      String option = second.option().longestName();
      output.run(input, other, option, other).isRefused("cannot go to one file");
      output.run(input, unborn, option, dangling).isRefused("cannot go to one file");
    }
    assertThat(other).hasContent("kept");
    assertThat(unborn).doesNotExist();
  }

  @Test
  void filesThatAScenarioNamesAreInputs() throws IOException {
    Path flows = Files.writeString(folder.resolve("flows.csv"), "from,to,packets\na,b,3\n");
    Path scenario =
        Files.writeString(
            folder.resolve("s.json"),
            "{\"format\": 1, \"input\": \"in/ethers\", \"traffic\": \"flows.csv\"}");
    for (Path named : List.of(input, flows)) {
      frond("emulate", "--scenario", scenario, "--events", named).isRefused("this is an input");
      frond("sweep", "--scenario", scenario, "-o", named).isRefused("this is an input");
    }
    frond("emulate", input, "--traffic", flows, "--save-flows", flows).isRefused("is an input");
    frond("emulate", "--scenario", scenario, "--csv", folder.resolve("new.csv")).exits(0);
  }

  @Test
  void theTopologyOfAReplayIsAnInput() {
    Path trace = folder.resolve("trace.json");
    frond("run", "bully", input, "--trace", trace).exits(0);
    frond("run", "--replay", trace, "--svg", input).isRefused("this is an input");
  }

  @Test
  void demandsBesideATopologyAreAnInput() throws IOException {
    Path graph =
        Files.writeString(
            folder.resolve("n.graph"),
            """
            NODES 2
            label x y
            a 0 0
            b 0 0

            EDGES 2
            label src dest weight bw delay
            e 0 1 5 1000 20
            f 1 0 5 1000 20
            """);
    String text = "DEMANDS 1\nlabel src dest bw\nd 1 0 4\n";
    Path demands = Files.writeString(folder.resolve("n.demands"), text);
    frond("route", graph, "-o", demands).isRefused("this is an input");
    // A comparison goes on after an input that is refused.
    frond("report", graph, "ring:3", "-o", demands).exits(2);
    assertThat(demands).hasContent(text);
  }

  @Test
  void filesInAFolderOfInputsAreInputs() throws IOException {
    frond("report", input.getParent(), "-o", input).isRefused("this is an input");
    Path flows = folder.resolve("flows");
    Path pair = Files.writeString(folder.resolve("pair.edges"), "s1 s2\n");
    frond("export-flows", pair, "-o", flows).exits(0);
    frond("export-flows", pair, "--tables", flows, "-o", flows).isRefused("this is an input");
  }

  @Test
  void whatLosesNothingIsAllowed() throws IOException {
    Path edges = Files.copy(input, folder.resolve("ring.edges"));
    for (int time = 0; time < 2; time++) {
      frond("export-flows", edges, "-o", folder).exits(0);
      frond("route", edges, "-o", folder.resolve("plan.json")).exits(0);
    }
    frond("emulate", edges, "--packets=9", "--csv=/dev/null", "--events=/dev/null").exits(0);
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("later.json"));
    frond("route", edges, "-o", link).exits(0);
    assertThat(folder.resolve("later.json")).hasSameTextualContentAs(folder.resolve("plan.json"));
  }
}
