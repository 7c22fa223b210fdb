package frond.cli.controller;

import frond.cli.Run;
import frond.plan.request.Scheme;
import frond.topologies.testing.RealPrograms;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code frond mininet} and the scenarios, each in a private network. */
abstract class MininetFixture {
  private static final Path SCRIPTS = SharedData.root().resolve("mininet-scripts");

  @TempDir Path folder;

  @BeforeAll
  static void requireMininet() {
    RealPrograms.requireRoot();
    RealPrograms.require("mn", "ovs-vswitchd", "ethtool", "iperf", "ping", "arp");
  }

  /** What the scenarios are told besides their arguments. */
  Map<String, String> environment() {
    return Map.of();
  }

  void saveTraces(String topology, Scheme scheme, String classes) throws IOException {
    Run traces =
        Run.frond(
            "trace",
            topology,
            "--all",
            "--every-path",
            "--json",
            "--scheme",
            scheme,
            "--classes",
            classes);
    Files.writeString(folder.resolve(scheme + "." + classes + ".trace"), traces.exits(0).out());
  }

  void followTraces(String topology) throws IOException, InterruptedException {
    Files.writeString(
        folder.resolve("layout.json"), Run.frond("mininet", topology, "--layout").out());
    scenario("every_scheme", topology, folder.toString()).exits(0);
  }

  Run scenario(String... arguments) throws IOException, InterruptedException {
    String wrapper = SCRIPTS.resolve("private-network").toString();
    String script = SCRIPTS.resolve("scenario.py").toString();
    return run(List.of(wrapper, "/usr/bin/python3", "-B", script), arguments);
  }

  Run mininet(String... arguments) throws IOException, InterruptedException {
    return run(List.of(SharedData.root().resolve("frond").toString(), "mininet"), arguments);
  }

  private Run run(List<String> program, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(program);
    command.addAll(List.of(arguments));
    Path out = folder.resolve("out.txt");
    Path err = folder.resolve("err.txt");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().putAll(environment());
    Process process = builder.start();
    if (!process.waitFor(10, TimeUnit.MINUTES)) {
      process.destroyForcibly();
    }
    return new Run(process.waitFor(), Files.readString(out), Files.readString(err));
  }
}
