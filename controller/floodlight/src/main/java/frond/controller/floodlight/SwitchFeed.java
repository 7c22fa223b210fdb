package frond.controller.floodlight;

import frond.controller.api.net.Device;
import frond.controller.core.Core;
import frond.controller.core.wire.OpenFlowDatapath;
import frond.controller.core.wire.Reports;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import net.floodlightcontroller.core.IOFSwitch;
import net.floodlightcontroller.core.IOFSwitchListener;
import net.floodlightcontroller.core.PortChangeType;
import net.floodlightcontroller.core.SwitchDescription;
import net.floodlightcontroller.core.internal.IOFSwitchService;
import org.projectfloodlight.openflow.protocol.OFErrorMsg;
import org.projectfloodlight.openflow.protocol.OFPortDesc;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.types.DatapathId;

/** Floodlight's switches and their ports, as devices. */
final class SwitchFeed implements IOFSwitchListener {
  private final Core core;
  private final Executor thread;
  private final IOFSwitchService switches;
  private final LinkFeed links;
  private final Map<DeviceId, SwitchChannel> channels = new HashMap<>();

  SwitchFeed(Core core, IOFSwitchService switches, LinkFeed links) {
    this.core = core;
    this.switches = switches;
    this.links = links;
    thread = core.services().thread();
  }

  @Override
  public void switchActivated(DatapathId dpid) {
    IOFSwitch active = switches.getActiveSwitch(dpid);
    if (active != null) {
      thread.execute(() -> connect(new DeviceId(dpid.getLong()), active));
    }
  }

  private void connect(DeviceId id, IOFSwitch active) {
    OFVersion version = active.getOFFactory().getVersion();
    if (version != OFVersion.OF_13) {
      core.services()
          .log()
          .warn(id + " speaks " + version + " and is left out; set supportedOpenFlowVersions=1.3");
      return;
    }
    disconnect(id);
    SwitchChannel channel = new SwitchChannel(active, thread);
    channels.put(id, channel);
    SwitchDescription about = active.getSwitchDescription();
    core.deviceConnected(
        new Device(
            id,
            about.getManufacturerDescription(),
            about.getHardwareDescription(),
            about.getSoftwareDescription(),
            about.getSerialNumber(),
            Instant.now()),
        active.getPorts().stream().map(Reports::port).toList(),
        new OpenFlowDatapath(channel));
    links.refresh();
  }

  @Override
  public void switchRemoved(DatapathId dpid) {
    thread.execute(() -> disconnect(new DeviceId(dpid.getLong())));
  }

  @Override
  public void switchDeactivated(DatapathId dpid) {
    switchRemoved(dpid);
  }

  private void disconnect(DeviceId id) {
    SwitchChannel channel = channels.remove(id);
    if (channel != null) {
      core.deviceDisconnected(id);
      channel.abandon();
    }
  }

  @Override
  public void switchPortChanged(DatapathId dpid, OFPortDesc port, PortChangeType type) {
    DeviceId id = new DeviceId(dpid.getLong());
    thread.execute(
        () -> {
          if (channels.containsKey(id) && type == PortChangeType.DELETE) {
            core.portRemoved(new ConnectPoint(id, Reports.port(port).number()));
          } else if (channels.containsKey(id)) {
            core.portUpdated(id, Reports.port(port));
            links.refresh();
          }
        });
  }

  @Override
  public void switchAdded(DatapathId dpid) {} // it takes no rules until it is activated

  @Override
  public void switchChanged(DatapathId dpid) {}

  /** Hands an error to the exchange that drew it. Floodlight has already logged it. */
  void refused(DeviceId id, OFErrorMsg error) {
    SwitchChannel channel = channels.get(id);
    if (channel != null) {
      channel.refused(error);
    }
  }
}
