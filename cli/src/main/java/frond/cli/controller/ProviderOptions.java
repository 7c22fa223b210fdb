package frond.cli.controller;

import frond.cli.console.Reads;
import frond.cli.web.live.LivePage;
import frond.controller.api.Log;
import frond.controller.server.Controller;
import frond.controller.server.FloodlightProcess;
import frond.controller.server.RunningController;
import frond.topologies.support.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whether the routing application runs on frond's own OpenFlow server, or inside Floodlight. */
final class ProviderOptions {
  private static final String PLUGIN = "frond-floodlight.jar";
  private static final int HIGHEST_PORT = 65_535;

  @Option(
      names = "--floodlight",
      paramLabel = "JAR",
      description = "Run inside this Floodlight, as a module.")
  @Reads
  private @Nullable Path floodlight;

  @Option(
      names = "--floodlight-rest",
      paramLabel = "PORT",
      description = "The loopback port of Floodlight's own REST API. Default: 8080.")
  private int floodlightRest = 8080;

  RunningController start(Controller.Options options, Log log) throws IOException {
    if (floodlight == null) {
      return new Controller(options, log, LivePage::mount);
    }
    if (floodlightRest < 0 || floodlightRest > HIGHEST_PORT) {
      throw new BadInputException("--floodlight-rest takes a port, not " + floodlightRest);
    }
    Path released = MininetScripts.HOME.resolve(PLUGIN);
    Path built = MininetScripts.HOME.resolve("controller/floodlight/target").resolve(PLUGIN);
    Path plugin = Files.exists(released) ? released : built;
    return new FloodlightProcess(
        new FloodlightProcess.Installation(floodlight, plugin, floodlightRest), options, log);
  }
}
