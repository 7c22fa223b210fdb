package frond.controller.core;

import static org.assertj.core.api.Assertions.assertThat;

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

class LoopFinderTest {
  private static final MacAddress MAC = new MacAddress(1);
  private static final ConnectPoint HOME = ConnectPoint.of(1, 1);
  private static final ConnectPoint AWAY = ConnectPoint.of(1, 2);
  private static final ConnectPoint THIRD = ConnectPoint.of(1, 3);
  private static final Frame BROADCAST =
      Frame.of(MacAddress.BROADCAST, MAC, Frame.IPV4, new byte[20]);

  private final Rig rig = new Rig();
  private final Rig.Switch device = rig.connect(1);

  /** For each packet that was passed on, where its sender was then known to be. */
  private final List<Optional<ConnectPoint>> senders = new ArrayList<>();

  LoopFinderTest() {
    rig.services
        .packets()
        .addListener(
            packet ->
                senders.add(
                    rig.services.hosts().getHost(packet.frame().source()).map(Host::location)));
  }

  private void receive(ConnectPoint at, Frame frame) {
    rig.core.packetReceived(new InboundPacket(at, frame, 1));
    rig.settle();
  }

  private List<PortNumber> edgePorts() {
    return rig.services.topology().getEdgePorts(HOME.device());
  }

  @Test
  void aHostHasMovedIfNothingComesBack() {
    receive(HOME, BROADCAST);
    receive(AWAY, BROADCAST);
    receive(AWAY, BROADCAST);
    assertThat(senders).hasSize(1);

    rig.fireTimers();

    assertThat(device.emitted).hasSize(1);
    assertThat(senders).containsExactly(Optional.of(HOME), Optional.of(AWAY), Optional.of(AWAY));
  }

  @Test
  void oneEndOfALoopIsBlockedForAsLongAsTheLoopLasts() {
    receive(HOME, BROADCAST);
    receive(AWAY, BROADCAST);
    receive(THIRD, BROADCAST);
    receive(THIRD, device.emitted.get(0));
    receive(AWAY, device.emitted.get(1));
    rig.fireTimers();
    rig.fireTimers();

    assertThat(senders).containsExactly(Optional.of(HOME));
    assertThat(edgePorts()).containsExactly(HOME.port(), THIRD.port());
    assertThat(rig.log).singleElement().asString().contains("blocking " + AWAY);

    rig.fireTimers();
    rig.fireTimers();
    assertThat(edgePorts()).hasSize(3);
  }

  @Test
  void aLateReturnTakesBackTheMove() {
    receive(HOME, BROADCAST);
    receive(AWAY, BROADCAST);
    rig.fireTimers();
    assertThat(rig.services.hosts().getHosts()).map(Host::location).containsExactly(AWAY);

    receive(THIRD, device.emitted.get(0));

    assertThat(rig.services.hosts().getHosts()).isEmpty();
    assertThat(edgePorts()).doesNotContain(AWAY.port());
  }

  @Test
  void aPortThatReflectsMovesNoHostAndStaysOpen() {
    receive(HOME, BROADCAST);
    receive(AWAY, BROADCAST);
    receive(AWAY, device.emitted.get(0));
    rig.fireTimers();

    assertThat(senders).containsExactly(Optional.of(HOME));
    assertThat(edgePorts()).hasSize(3);
  }

  @Test
  void aTagIsTheHostsOwnOnlyInTheFirstTables() {
    Frame tagged = BROADCAST.withTag(Frame.VLAN);
    rig.core.packetReceived(new InboundPacket(HOME, tagged, 5));
    receive(HOME, tagged);

    assertThat(senders).containsExactly(Optional.empty(), Optional.of(HOME));
  }
}
