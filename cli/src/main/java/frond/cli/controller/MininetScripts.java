package frond.cli.controller;

import frond.topologies.support.BadInputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Starts the programs in {@code mininet-scripts}, on this process's own terminal. */
final class MininetScripts {
  static final Path HOME = Path.of(System.getProperty("frond.home", "."));
  private static final Path SCRIPTS = HOME.resolve("mininet-scripts");
  private static final Map<String, String> PACKAGE_BY_PROGRAM =
      Map.of(
          "mnexec", "mininet",
          "ovs-vswitchd", "openvswitch-switch",
          "ethtool", "ethtool",
          "ip", "iproute2",
          "iperf", "iperf",
          "ping", "iputils-ping",
          "unshare", "util-linux");

  private MininetScripts() {}

  /** Refuses to go on without the programs on this search path, or without root. */
  static void requireTools(String searchPath, String user) {
    List<String> missing =
        PACKAGE_BY_PROGRAM.entrySet().stream()
            .filter(entry -> !isInstalled(entry.getKey(), searchPath))
            .map(Map.Entry::getValue)
            .sorted()
            .toList();
    if (!missing.isEmpty()) {
      throw new BadInputException(
          "some programs are missing; on Debian: apt-get install " + String.join(" ", missing));
    }
    if (!user.equals("root")) {
      throw new BadInputException("Mininet needs root; run this with sudo");
    }
  }

  private static boolean isInstalled(String program, String searchPath) {
    return Arrays.stream(searchPath.split(File.pathSeparator, -1))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
  }

  /** Runs frond in new namespaces. All in them ends when this process does, however it ends. */
  static Process frondInPrivate(List<String> arguments) throws IOException {
    requireTools(System.getenv("PATH") + ":/usr/sbin:/sbin", System.getProperty("user.name"));
    String wrapper = SCRIPTS.resolve("private-network").toString();
    return start(List.of(wrapper, HOME.resolve("frond").toString()), arguments);
  }

  static Process experiment(List<String> arguments) throws IOException {
    // Debian installs Mininet for its own Python, which another may hide on the search path.
    String python =
        Files.isExecutable(Path.of("/usr/bin/python3")) ? "/usr/bin/python3" : "python3";
    return start(List.of(python, "-B", SCRIPTS.resolve("run.py").toString()), arguments);
  }

  private static Process start(List<String> program, List<String> arguments) throws IOException {
    List<String> words = new ArrayList<>(program);
    words.addAll(arguments);
    return new ProcessBuilder(words).inheritIO().start();
  }

  /** Ctrl-C there stops a ping, not the session. By reflection, as javac warns of this class. */
  static void leaveInterruptsToThePrompt() {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      signal
          .getMethod("handle", signal, handler)
          .invoke(
              null,
              signal.getConstructor(String.class).newInstance("INT"),
              handler.getField("SIG_IGN").get(null));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Java has no jdk.unsupported module", e);
    }
  }
}
