package frond.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** What a line of bash did. */
record Shell(int status, String out, String err) {
  /** Runs the line in a folder, with the arguments as $1, $2 and so on. */
  static Shell run(Path folder, String line, Object... args)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile("frond-out", ".txt");
    Path err = Files.createTempFile("frond-err", ".txt");
    List<String> command = new ArrayList<>(List.of("bash", "-c", line, "bash"));
    List.of(args).forEach(arg -> command.add(arg.toString()));
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      process.getOutputStream().close();
      assertThat(process.waitFor(15, TimeUnit.MINUTES)).as("%s ends", line).isTrue();
      return new Shell(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
      Files.delete(out);
      Files.delete(err);
    }
  }

  /** The output of a line that must succeed. */
  String output() {
    assertThat(status).as("exit status; output:%n%s%s", out, err).isZero();
    return out;
  }
}
