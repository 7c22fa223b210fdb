package frond.controller.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import frond.controller.api.Log;
import frond.controller.app.fabric.ModuleSettings;
import frond.plan.file.PlanFile;
import frond.topologies.support.BadInputException;
import frond.topologies.support.FileErrors;
import frond.topologies.support.WholeFile;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** A user's Floodlight, running frond's module under a safe configuration. */
public final class FloodlightProcess implements RunningController {
  private static final String MODULE = "frond.controller.floodlight.FrondModule.";
  private static final String SWITCHES = "net.floodlightcontroller.core.internal.OFSwitchManager.";

  /** On a restart, the last Floodlight holds its ports for a moment after its frond has gone. */
  private static final Duration LAST_ONE_ENDS = Duration.ofSeconds(3);

  private final InetSocketAddress openFlow;
  private final InetSocketAddress rest;
  private final Process process;

  /**
   * Which Floodlight to run.
   *
   * @param restPort the loopback port of Floodlight's own REST API
   */
  public record Installation(Path floodlightJar, Path pluginJar, int restPort) {}

  /** Returns once the module has started. */
  public FloodlightProcess(Installation installation, Controller.Options options, Log log)
      throws IOException {
    requireFloodlight(installation.floodlightJar());
    if (!(options.openFlow().getAddress() instanceof Inet4Address)) {
      throw new BadInputException("Floodlight listens for OpenFlow only on IPv4 addresses");
    }
    openFlow = free("OpenFlow", options.openFlow());
    rest = free("REST", options.rest());
    InetSocketAddress ownRest =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), installation.restPort());
    Properties properties = properties(openFlow, free("Floodlight's REST", ownRest).getPort());
    Path folder = Files.createTempDirectory("frond-floodlight");
    try {
      Optional<Path> plan = options.expected().map(expected -> folder.resolve("plan.json"));
      plan.ifPresent(file -> PlanFile.write(options.expected().orElseThrow().plan(), file));
      ModuleSettings.write(options.settings(), plan, rest)
          .forEach((key, value) -> properties.setProperty(MODULE + key, value));
      process = start(installation, properties, options.token(), folder);
      awaitModule(installation.floodlightJar(), log);
    } finally {
      try (Stream<Path> files = Files.list(folder)) {
        files.map(Path::toFile).forEach(File::delete);
      }
      Files.delete(folder);
    }
  }

  /** The configuration, apart from the module's own settings. */
  public static Properties properties(InetSocketAddress openFlow, int restPort) throws IOException {
    Properties properties = new Properties();
    try (InputStream in = resource("floodlight.properties")) {
      properties.load(in);
    }
    properties.setProperty(SWITCHES + "openFlowAddresses", openFlow.getAddress().getHostAddress());
    properties.setProperty(SWITCHES + "openFlowPort", Integer.toString(openFlow.getPort()));
    properties.setProperty(
        "net.floodlightcontroller.restserver.RestApiServer.httpPort", Integer.toString(restPort));
    return properties;
  }

  private static InputStream resource(String name) {
    return Objects.requireNonNull(FloodlightProcess.class.getResourceAsStream(name));
  }

  private static void requireFloodlight(Path jar) {
    try (JarFile content = new JarFile(jar.toFile())) {
      if (content.getEntry("net/floodlightcontroller/core/Main.class") == null) {
        throw BadInputException.in(jar, "not Floodlight's jar");
      }
      if (content.getEntry(ModuleSettings.NEEDED_CLASS) == null) {
        throw BadInputException.in(jar, ModuleSettings.TOO_OLD);
      }
    } catch (IOException e) {
      throw FileErrors.reading(jar, e);
    }
  }

  /** Floodlight neither reports a port that is taken nor tells which one it got for port 0. */
  private static InetSocketAddress free(String what, InetSocketAddress address) {
    long deadline = System.nanoTime() + LAST_ONE_ENDS.toNanos();
    while (true) {
      try (ServerSocket socket = new ServerSocket(address.getPort(), 1, address.getAddress())) {
        return new InetSocketAddress(address.getAddress(), socket.getLocalPort());
      } catch (IOException e) {
        if (System.nanoTime() - deadline > 0) {
          throw Controller.cannotListen(what, address, e);
        }
        LockSupport.parkNanos(LAST_ONE_ENDS.toNanos() / 50);
      }
    }
  }

  private static Process start(
      Installation installation, Properties properties, Optional<String> token, Path folder)
      throws IOException {
    Path settings = folder.resolve("floodlight.properties");
    WholeFile.write(settings, out -> properties.store(out, null));
    Path logging = folder.resolve("log.xml");
    try (InputStream in = resource("floodlight-log.xml")) {
      Files.copy(in, logging);
    }
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Dfile.encoding=UTF-8",
            "-Dlogback.configurationFile=" + logging,
            "-cp",
            installation.floodlightJar() + File.pathSeparator + installation.pluginJar(),
            "frond.controller.floodlight.Supervised",
            "-cf",
            settings.toString());
    token.ifPresent(secret -> builder.environment().put("FROND_TOKEN", secret));
    return builder.redirectErrorStream(true).start();
  }

  private void awaitModule(Path jar, Log log) throws IOException {
    BufferedReader lines = process.inputReader(UTF_8);
    List<String> said = new ArrayList<>();
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (line.endsWith(ModuleSettings.READY)) {
        Thread relay =
            new Thread(
                () -> Stream.concat(said.stream(), lines.lines()).forEach(l -> relay(l, log)));
        relay.setDaemon(true);
        relay.start();
        return;
      }
      if (!line.startsWith("\t")) {
        said.add(line);
      }
    }
    List<String> last = said.subList(Math.max(0, said.size() - 2), said.size());
    throw BadInputException.in(jar, "Floodlight did not start: " + String.join(": ", last));
  }

  private static void relay(String line, Log log) {
    if (line.startsWith("INFO ")) {
      log.info(line.substring("INFO ".length()));
    } else if (!line.startsWith("\t")) { // a stack frame
      log.warn(line.replaceFirst("^WARN ", "").replaceFirst("^ERROR ", "Floodlight: "));
    }
  }

  @Override
  public InetSocketAddress openFlowAddress() {
    return openFlow;
  }

  @Override
  public InetSocketAddress restAddress() {
    return rest;
  }

  @Override
  public void awaitEnd() throws InterruptedException {
    throw new BadInputException("Floodlight has stopped, with status " + process.waitFor());
  }

  @Override
  public void close() {
    process.toHandle().destroy();
  }
}
