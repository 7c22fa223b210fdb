package frond.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import frond.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a process of its own, under a shell, can show. */
@EnabledOnOs(OS.LINUX)
class StandardOutputTest {
  @TempDir Path folder;

  private Run shell(String line) throws IOException, InterruptedException {
    String frond = "frond() { \"$JAVA\" -XX:TieredStopAtLevel=1 frond.cli.Frond \"$@\"; }; ";
    Path err = folder.resolve("err");
    ProcessBuilder shell =
        new ProcessBuilder("bash", "-o", "pipefail", "-c", frond + line)
            .directory(folder.toFile())
            .redirectError(err.toFile());
    shell.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
    shell.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    Process process = shell.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, Files.readString(err));
  }

  @ParameterizedTest
  @ValueSource(strings = {"convert ring:3", "trace ring:40 --all"})
  void fullDiskIsAnError(String command) throws Exception {
    shell("frond " + command + " > /dev/full").isRefused("standard output: cannot write");
  }

  @Test
  void readerThatWantsNoMoreIsNoError() throws Exception {
    Run run = shell("frond trace ring:99 --all | head -1").exits(Exit.OUTPUT_CLOSED);
    assertThat(run.out()).hasLineCount(1);
    assertThat(run.err()).isEmpty();
  }

  @Test
  void redirectionOntoAnInputOrAnOutputIsRefused() throws Exception {
    Path input = Files.writeString(folder.resolve("in"), "a b\n");
    shell("frond route in >> in").isRefused("in: this is an input, and standard output");
    assertThat(input).hasContent("a b\n");
    shell("frond route in -o out > out").isRefused("out: -o and standard output cannot go");
  }

  @Test
  void outputToStandardOutputKeepsWhatTheFileHeld() throws Exception {
    Path log = Files.writeString(folder.resolve("log"), "before\n");
    Run run = shell("frond convert line:2 --to edges -o /dev/stdout >> log").exits(0);
    assertThat(log).hasContent("before\n" + Run.frond("convert", "line:2", "--to=edges").out());
    assertThat(run.err()).contains("2 nodes, 1 link");
  }
}
