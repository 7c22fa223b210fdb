package frond.controller.floodlight;

import frond.controller.api.packet.InboundPacket;
import frond.controller.core.Core;
import frond.controller.core.wire.Reports;
import frond.openflow.flow.Frame;
import frond.openflow.net.DeviceId;
import java.util.concurrent.Semaphore;
import net.floodlightcontroller.core.FloodlightContext;
import net.floodlightcontroller.core.IOFMessageListener;
import net.floodlightcontroller.core.IOFSwitch;
import org.projectfloodlight.openflow.protocol.OFErrorMsg;
import org.projectfloodlight.openflow.protocol.OFFlowRemoved;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFPacketIn;
import org.projectfloodlight.openflow.protocol.OFType;
import org.projectfloodlight.openflow.protocol.OFVersion;

/** The packets and errors that switches send. */
final class MessageFeed implements IOFMessageListener {
  /** Packets beyond these are dropped, so that a flood takes bounded memory. */
  private static final int MOST_WAITING = 4096;

  /** The Ethernet type of Floodlight's own probes for links through other switches. */
  private static final int BROADCAST_PROBE = 0x8942;

  private final Core core;
  private final SwitchFeed switches;
  private final Semaphore room = new Semaphore(MOST_WAITING);

  MessageFeed(Core core, SwitchFeed switches) {
    this.core = core;
    this.switches = switches;
  }

  @Override
  public Command receive(IOFSwitch from, OFMessage message, FloodlightContext context) {
    DeviceId id = new DeviceId(from.getId().getLong());
    if (message instanceof OFErrorMsg error) {
      core.services().thread().execute(() -> switches.refused(id, error));
    } else if (message instanceof OFFlowRemoved removed) {
      core.services().thread().execute(() -> core.ruleRemoved(id, removed.getCookie().getValue()));
    } else if (message instanceof OFPacketIn packet && packet.getVersion() == OFVersion.OF_13) {
      Reports.packet(id, packet)
          .filter(inbound -> !isProbe(inbound.frame()))
          .ifPresent(this::enqueue);
    }
    return Command.CONTINUE;
  }

  private static boolean isProbe(Frame frame) {
    return frame.type() == Frame.LLDP || frame.type() == BROADCAST_PROBE;
  }

  private void enqueue(InboundPacket packet) {
    if (room.tryAcquire()) {
      core.services().thread().execute(() -> deliver(packet));
    }
  }

  private void deliver(InboundPacket packet) {
    room.release();
    if (core.services().devices().getDevice(packet.receivedFrom().device()).isPresent()) {
      core.packetReceived(packet);
    }
  }

  @Override
  public String getName() {
    return "frond";
  }

  @Override
  public boolean isCallbackOrderingPrereq(OFType type, String name) {
    return false;
  }

  /**
   * Link discovery would swallow a new port's first packets, and a host must be known by the time
   * the device manager tells of its addresses.
   */
  @Override
  public boolean isCallbackOrderingPostreq(OFType type, String name) {
    return name.equals("linkdiscovery") || name.equals("devicemanager");
  }
}
