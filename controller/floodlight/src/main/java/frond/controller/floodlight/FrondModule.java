package frond.controller.floodlight;

import com.google.auto.service.AutoService;
import frond.controller.api.Log;
import frond.controller.api.Services;
import frond.controller.app.RoutingApplication;
import frond.controller.app.fabric.ModuleSettings;
import frond.controller.server.http.GuardedServer;
import frond.controller.server.rest.RestApi;
import frond.topologies.support.BadInputException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import net.floodlightcontroller.core.IFloodlightProviderService;
import net.floodlightcontroller.core.internal.IOFSwitchService;
import net.floodlightcontroller.core.module.FloodlightModuleContext;
import net.floodlightcontroller.core.module.FloodlightModuleException;
import net.floodlightcontroller.core.module.IFloodlightModule;
import net.floodlightcontroller.core.module.IFloodlightService;
import net.floodlightcontroller.devicemanager.IDeviceService;
import net.floodlightcontroller.linkdiscovery.ILinkDiscoveryService;
import net.floodlightcontroller.restserver.IRestApiService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs frond's routing application inside Floodlight. */
@AutoService(IFloodlightModule.class)
public final class FrondModule implements IFloodlightModule {
  private static final Set<String> RIVALS =
      Set.of(
          "net.floodlightcontroller.forwarding.Forwarding",
          "net.floodlightcontroller.learningswitch.LearningSwitch",
          "net.floodlightcontroller.hub.Hub");

  @Override
  public @Nullable Collection<Class<? extends IFloodlightService>> getModuleServices() {
    return null;
  }

  @Override
  public @Nullable Map<Class<? extends IFloodlightService>, IFloodlightService> getServiceImpls() {
    return null;
  }

  @Override
  public Collection<Class<? extends IFloodlightService>> getModuleDependencies() {
    return List.of(
        IFloodlightProviderService.class,
        IOFSwitchService.class,
        ILinkDiscoveryService.class,
        IDeviceService.class,
        IRestApiService.class);
  }

  @Override
  public void init(FloodlightModuleContext context) throws FloodlightModuleException {
    if (context.getClass().getResource("/" + ModuleSettings.NEEDED_CLASS) == null) {
      throw new FloodlightModuleException(ModuleSettings.TOO_OLD);
    }
  }

  /** Floodlight tells of no switch before all modules have started, so none is missed. */
  @Override
  public void startUp(FloodlightModuleContext context) throws FloodlightModuleException {
    refuseRivals(context);
    Log log = floodlightsLog();
    try {
      ModuleSettings settings = ModuleSettings.read(context.getConfigParams(this), log::warn);
      Services services = new FloodlightProvider(context, log).services();
      RoutingApplication application =
          RoutingApplication.start(services, settings.routing(), settings.expected());
      IRestApiService rest = context.getServiceImpl(IRestApiService.class);
      RestApi.reports(services, application)
          .forEach((name, report) -> rest.addRestletRoutable(new ReportResource(name, report)));
      if (settings.rest().isPresent()) {
        GuardedServer server = serve(settings.rest().get());
        RestApi.mount(server, services, application);
        server.open();
      }
    } catch (BadInputException e) {
      throw new FloodlightModuleException("frond: " + e.getMessage());
    }
    log.info(ModuleSettings.READY);
  }

  private static void refuseRivals(FloodlightModuleContext context)
      throws FloodlightModuleException {
    for (IFloodlightModule module : context.getModuleLoader().getModuleList()) {
      String name = module.getClass().getName();
      if (RIVALS.contains(name)) {
        throw new FloodlightModuleException(
            "frond: %s floods packets and installs its own flows, which would break the proved routes; take it out of floodlight.modules"
                .formatted(name));
      }
    }
  }

  private static GuardedServer serve(InetSocketAddress address) {
    try {
      return new GuardedServer(
          address, Optional.ofNullable(System.getenv("FROND_TOKEN")).filter(t -> !t.isBlank()));
    } catch (IOException e) {
      throw new BadInputException("cannot listen for REST on " + address + ": " + e.getMessage());
    }
  }

  private static Log floodlightsLog() {
    Logger logger = LoggerFactory.getLogger(FrondModule.class);
    return (level, message) -> {
      if (level == Log.Level.WARNING) {
        logger.warn(message);
      } else {
        logger.info(message);
      }
    };
  }
}
