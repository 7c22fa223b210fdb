package frond.cli.controller;

import frond.openflow.fabric.Fabric;
import frond.openflow.fabric.Layout;
import frond.topologies.support.BadInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which hosts are put on a topology's switches. */
final class HostOptions {
  private static final int MOST = 1000;

  @Option(
      names = "--hosts",
      paramLabel = "N",
      description = "Hosts on each switch, where the topology has none of its own. Default: 1.")
  private @Nullable Integer perSwitch;

  Layout layOut(Fabric fabric) {
    if (perSwitch == null) {
      return Layout.of(fabric, 1);
    }
    if (perSwitch < 1 || perSwitch > MOST) {
      throw new BadInputException("--hosts must be from 1 to " + MOST + ", not " + perSwitch);
    }
    if (fabric.topology().hasHosts()) {
      throw BadInputException.in(fabric.topology().name(), "it has its own hosts; drop --hosts");
    }
    return Layout.of(fabric, perSwitch);
  }
}
