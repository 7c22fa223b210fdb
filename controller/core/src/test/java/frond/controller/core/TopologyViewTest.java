package frond.controller.core;

import static frond.controller.core.Rig.link;
import static frond.controller.core.Rig.port;
import static org.assertj.core.api.Assertions.assertThat;

import frond.controller.api.LinkService;
import frond.controller.api.TopologyService;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.Host;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The view, and the stores of switches and links under it. */
class TopologyViewTest {
  private static final DeviceId ONE = new DeviceId(1);

  private final Rig rig = new Rig();
  private final TopologyService topology = rig.services.topology();
  private final LinkService links = rig.services.links();

  @Test
  void changesThatComeTogetherAreToldOnceAndRepeatsNotAtAll() {
    List<List<List<DeviceId>>> seen = new ArrayList<>();
    topology.addListener(event -> seen.add(topology.currentTopology().clusters()));
    rig.connect(2);
    rig.connect(1);
    rig.core.linkDetected(link(1, 1, 2, 1));
    rig.settle();
    rig.core.linkDetected(link(2, 1, 1, 1));
    rig.core.portUpdated(ONE, port(1, 1, true));
    rig.settle();
    assertThat(seen).containsExactly(List.of(List.of(ONE, new DeviceId(2))));
  }

  @Test
  void aCableThatMovesReplacesTheOldOnesAtBothEnds() {
    IntStream.rangeClosed(1, 4).forEach(rig::connect);
    rig.core.linkDetected(link(1, 1, 2, 1));
    rig.core.linkDetected(link(3, 1, 4, 1));
    rig.core.linkDetected(link(1, 1, 3, 1));
    assertThat(links.getLinks()).containsExactly(link(1, 1, 3, 1), link(3, 1, 1, 1));
  }

  @Test
  void edgePortsLeadToNoSwitchAndMayBeDownOrLocal() {
    rig.connect(1);
    rig.connect(2);
    rig.core.linkDetected(link(1, 1, 2, 1));
    rig.core.portUpdated(ONE, port(1, 2, false));
    rig.core.portUpdated(ONE, port(1, 0xfffffffeL, true));
    assertThat(topology.getEdgePorts(ONE))
        .containsExactly(new PortNumber(2), new PortNumber(3), PortNumber.LOCAL);
  }

  @Test
  void aListenerThatThrowsIsLoggedAndLaterChangesAreStillTold() {
    topology.addListener(
        event -> {
          throw new IllegalStateException("broken");
        });
    for (int device = 1; device <= 2; device++) {
      rig.connect(device);
      rig.settle();
    }
    assertThat(rig.log).hasSize(2).allMatch(line -> line.contains("broken"));
  }

  @Test
  void thePictureIsConsistentAndMatchesTheEventsWhateverIsReportedInWhateverOrder() {
    Set<DeviceLink> told = new HashSet<>();
    links.addListener(
        event ->
            assertThat(
                    event.type() == LinkService.Change.LINK_ADDED
                        ? told.add(event.link())
                        : told.remove(event.link()))
                .isTrue());
    Random random = new Random(1);
    int mostLinks = 0;
    for (int step = 0; step < 3000; step++) {
      report(random);
      assertThat(topology.currentTopology().links()).containsExactlyInAnyOrderElementsOf(told);
      for (DeviceLink link : told) {
        assertThat(told).contains(link.reversed());
        assertThat(rig.services.devices().getPort(link.src()).orElseThrow().enabled()).isTrue();
      }
      for (Host host : rig.services.hosts().getHosts()) {
        assertThat(topology.getEdgePorts(host.location().device()))
            .contains(host.location().port());
      }
      mostLinks = Math.max(mostLinks, told.size());
    }
    assertThat(mostLinks).isGreaterThan(4);
  }

  private void report(Random random) {
    int device = 1 + random.nextInt(4);
    int port = 1 + random.nextInt(3);
    ConnectPoint at = ConnectPoint.of(device, port);
    switch (random.nextInt(16)) {
      case 0, 1 -> rig.connect(device);
      case 2 -> rig.core.deviceDisconnected(at.device());
      case 3, 4 -> rig.core.portUpdated(at.device(), port(device, port, random.nextBoolean()));
      case 5 -> rig.core.portRemoved(at);
      case 6 -> rig.core.linkVanished(at);
      case 7, 8, 9 -> rig.core.hostDetected(new MacAddress(1 + random.nextInt(5)), at, List.of());
      default -> rig.core.linkDetected(link(device, port, 1 + device % 4, 1 + random.nextInt(3)));
    }
  }
}
