package frond.controller.floodlight;

import frond.controller.api.Log;
import frond.controller.api.Services;
import frond.controller.core.Core;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import net.floodlightcontroller.core.IFloodlightProviderService;
import net.floodlightcontroller.core.internal.IOFSwitchService;
import net.floodlightcontroller.core.module.FloodlightModuleContext;
import net.floodlightcontroller.devicemanager.IDeviceService;
import net.floodlightcontroller.linkdiscovery.ILinkDiscoveryService;
import org.projectfloodlight.openflow.protocol.OFType;

/**
 * The services, fed from Floodlight's. Floodlight calls on many threads; each feed hands its news
 * to the one thread that owns the {@link Core}.
 */
final class FloodlightProvider implements AutoCloseable {
  private final ScheduledThreadPoolExecutor executor =
      new ScheduledThreadPoolExecutor(
          1, job -> new Thread(job, "frond-controller"), new ThreadPoolExecutor.DiscardPolicy());
  private final Core core;

  FloodlightProvider(FloodlightModuleContext context, Log log) {
    core = new Core(executor, log);
    ILinkDiscoveryService discovery = context.getServiceImpl(ILinkDiscoveryService.class);
    LinkFeed links = new LinkFeed(core, discovery);
    discovery.addListener(links);

    IOFSwitchService switchService = context.getServiceImpl(IOFSwitchService.class);
    SwitchFeed switches = new SwitchFeed(core, switchService, links);
    switchService.addOFSwitchListener(switches);

    MessageFeed messages = new MessageFeed(core, switches);
    IFloodlightProviderService provider = context.getServiceImpl(IFloodlightProviderService.class);
    provider.addOFMessageListener(OFType.PACKET_IN, messages);
    provider.addOFMessageListener(OFType.FLOW_REMOVED, messages);
    provider.addOFMessageListener(OFType.ERROR, messages);

    context.getServiceImpl(IDeviceService.class).addListener(new AddressFeed(core));
  }

  Services services() {
    return core.services();
  }

  @Override
  public void close() {
    executor.shutdownNow();
  }
}
