package frond.controller.core;

import static org.assertj.core.api.Assertions.assertThat;

import frond.controller.api.HostService;
import frond.controller.api.HostService.Change;
import frond.controller.api.net.Port;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.Host;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HostStoreTest {
  private static final MacAddress MAC = new MacAddress(1);
  private static final ConnectPoint HOME = ConnectPoint.of(1, 1);
  private static final ConnectPoint AWAY = ConnectPoint.of(1, 2);

  private final Rig rig = new Rig();
  private final HostService hosts = rig.services.hosts();

  HostStoreTest() {
    rig.connect(1);
  }

  @Test
  void aHostIsFollowedFromItsFirstWordToItsPortGoingDown() {
    List<HostService.Event> events = new ArrayList<>();
    hosts.addListener(events::add);
    IpAddress address = IpAddress.v4(7);
    rig.core.hostDetected(MAC, HOME, List.of(IpAddress.v4(0)));
    rig.core.hostDetected(MAC, HOME, List.of(address));
    rig.core.hostDetected(MAC, HOME, List.of(address));
    rig.core.hostDetected(MAC, AWAY, List.of());
    assertThat(hosts.getHostsByIp(address)).containsExactly(new Host(MAC, AWAY, List.of(address)));

    rig.core.portUpdated(AWAY.device(), Rig.port(1, 2, false));
    assertThat(events)
        .map(HostService.Event::type)
        .containsExactly(
            Change.HOST_ADDED, Change.HOST_UPDATED, Change.HOST_MOVED, Change.HOST_REMOVED);
    assertThat(events.get(2).previousLocation()).isEqualTo(HOME);
    assertThat(hosts.getHostsByIp(address)).isEmpty();
  }

  @Test
  void groupsTheControllerAndSwitchesOwnInterfacesAreNoHosts() {
    MacAddress laterPort = Rig.port(2, 1, true).mac();
    for (MacAddress mac :
        List.of(
            MacAddress.BROADCAST, MacAddress.CONTROLLER, Rig.port(1, 3, true).mac(), laterPort)) {
      rig.core.hostDetected(mac, HOME, List.of());
    }
    assertThat(hosts.getHosts()).map(Host::mac).containsExactly(laterPort);
    rig.connect(2);
    assertThat(hosts.getHosts()).isEmpty();
  }

  @Test
  void anInternalPortIsAHostAtItselfEvenWhileItReportsItselfDown() {
    Port own = new Port(PortNumber.LOCAL, "s1", new MacAddress(5), false, 0);
    rig.core.portUpdated(HOME.device(), own);
    ConnectPoint local = new ConnectPoint(HOME.device(), PortNumber.LOCAL);

    rig.core.hostDetected(own.mac(), local, List.of());
    rig.core.portUpdated(HOME.device(), new Port(own.number(), "s1", own.mac(), false, 10));

    assertThat(hosts.getHosts()).map(Host::location).containsExactly(local);
  }

  @Test
  void anEarlierRunsRuleDoesNotMoveAHostThatHasSpoken() {
    rig.core.hostDetected(MAC, HOME, List.of());
    hosts.restoreHost(MAC, AWAY);
    hosts.restoreHost(new MacAddress(2), AWAY);
    assertThat(hosts.getHosts()).map(Host::location).containsExactly(HOME, AWAY);
  }

  @Test
  void aHostKeepsItsLatestAddresses() {
    IntStream.rangeClosed(1, 40)
        .forEach(n -> rig.core.hostDetected(MAC, HOME, List.of(IpAddress.v4(n))));
    assertThat(hosts.getHost(MAC).orElseThrow().addresses())
        .hasSize(32)
        .startsWith(IpAddress.v4(9));
    assertThat(hosts.getHostsByIp(IpAddress.v4(8))).isEmpty();
  }

  @Test
  void aPortThatInventsHostsLosesOnlyItsOwn() {
    rig.core.hostDetected(MAC, HOME, List.of());
    IntStream.range(2, 1100)
        .forEach(n -> rig.core.hostDetected(new MacAddress(n), AWAY, List.of()));
    assertThat(hosts.getConnectedHosts(HOME.device()))
        .hasSize(1024)
        .map(Host::mac)
        .contains(MAC, new MacAddress(1099))
        .doesNotContain(new MacAddress(2));
    assertThat(rig.log).singleElement().asString().contains(AWAY.toString());
  }
}
