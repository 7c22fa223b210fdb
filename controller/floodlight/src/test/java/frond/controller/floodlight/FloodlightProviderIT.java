package frond.controller.floodlight;

import static frond.controller.server.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import frond.controller.server.FloodlightProcess;
import frond.controller.server.testing.ProviderContract;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.FutureTask;
import net.floodlightcontroller.core.internal.IOFSwitchService;
import net.floodlightcontroller.core.module.FloodlightModuleContext;
import net.floodlightcontroller.linkdiscovery.ILinkDiscoveryService;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.projectfloodlight.openflow.types.DatapathId;

/** The providers' contract, in one real Floodlight that runs in this JVM without the module. */
class FloodlightProviderIT extends ProviderContract {
  private static FloodlightModuleContext context;
  private static InetSocketAddress address;

  @BeforeAll
  static void startFloodlight(@TempDir Path folder) throws Exception {
    assertThat(RealFloodlight.jar()).exists();
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = (InetSocketAddress) free.getLocalSocketAddress();
    }
    Properties properties = FloodlightProcess.properties(address, 0);
    String modules = properties.getProperty("floodlight.modules");
    properties.setProperty(
        "floodlight.modules", modules.replace("," + FrondModule.class.getName(), ""));
    Path file = folder.resolve("floodlight.properties");
    try (OutputStream out = Files.newOutputStream(file)) {
      properties.store(out, null);
    }
    Class<?> type = Class.forName("net.floodlightcontroller.core.module.FloodlightModuleLoader");
    Object loader = type.getConstructor().newInstance();
    context =
        (FloodlightModuleContext)
            type.getMethod("loadModulesFromConfig", String.class).invoke(loader, file.toString());
    Thread events = new Thread(new FutureTask<>(() -> type.getMethod("runModules").invoke(loader)));
    events.setDaemon(true);
    events.start();
  }

  @Override
  protected Running start() {
    IOFSwitchService switches = context.getServiceImpl(IOFSwitchService.class);
    eventually(
        () -> {
          assertThat(switches.getActiveSwitch(DatapathId.of(1))).isNull();
          assertThat(switches.getActiveSwitch(DatapathId.of(2))).isNull();
          assertThat(context.getServiceImpl(ILinkDiscoveryService.class).getLinks()).isEmpty();
        });
    FloodlightProvider floodlight = new FloodlightProvider(context, (level, message) -> {});
    return new Running(floodlight.services(), address, floodlight);
  }
}
