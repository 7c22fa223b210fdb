package frond.controller.core;

import static org.assertj.core.api.Assertions.assertThat;

import frond.controller.api.PacketService;
import frond.controller.api.packet.InboundPacket;
import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.Host;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PacketHubTest {
  private static final MacAddress MAC = new MacAddress(1);
  private static final ConnectPoint HOME = ConnectPoint.of(1, 1);
  private static final ConnectPoint AWAY = ConnectPoint.of(1, 2);
  private static final Frame BROADCAST =
      Frame.of(MacAddress.BROADCAST, MAC, Frame.IPV4, new byte[20]);

  private final Rig rig = new Rig();
  private final Rig.Switch device = rig.connect(1);
  private final PacketService packets = rig.services.packets();

  /** For each packet that was passed on, where its sender was then known to be. */
  private final List<Optional<ConnectPoint>> senders = new ArrayList<>();

  PacketHubTest() {
    packets.addListener(
        packet ->
            senders.add(rig.services.hosts().getHost(packet.frame().source()).map(Host::location)));
  }

  @Test
  void aCopyThatComesBackByAnUndiscoveredLinkIsDroppedButTheSendersRepeatIsNot() {
    rig.core.packetReceived(new InboundPacket(HOME, BROADCAST));
    packets.emit(HOME.device(), List.of(new PortNumber(3)), BROADCAST);
    rig.core.packetReceived(new InboundPacket(AWAY, BROADCAST));
    rig.core.packetReceived(new InboundPacket(HOME, BROADCAST));
    assertThat(device.emitted).containsExactly(BROADCAST);
    assertThat(senders).containsExactly(Optional.of(HOME), Optional.of(HOME));
  }

  @Test
  void aFrameThatWentOutOfNoPortIsNoEcho() {
    rig.core.packetReceived(new InboundPacket(HOME, BROADCAST));
    packets.emit(HOME.device(), List.of(), BROADCAST);
    rig.core.packetReceived(new InboundPacket(AWAY, BROADCAST));
    assertThat(device.emitted).isEmpty();
    assertThat(senders).containsExactly(Optional.of(HOME), Optional.of(AWAY));
  }

  @Test
  void aTaggedFrameIsInTransitAndShowsNoHost() {
    rig.core.packetReceived(
        new InboundPacket(HOME, Frame.of(MacAddress.BROADCAST, MAC, Frame.VLAN, new byte[24])));
    assertThat(senders).containsExactly(Optional.empty());
  }
}
