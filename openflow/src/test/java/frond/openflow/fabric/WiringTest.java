package frond.openflow.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceLink;
import frond.topologies.model.Arc;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WiringTest {
  private final List<String> notes = new ArrayList<>();

  @Test
  void switchesAndPortsCountFromOneAndHostsAreSkipped() {
    Fabric fabric = Wiring.of(TestTopologies.of("H1-a a-b a-b"), notes::add);
    assertThat(fabric.links()).contains(link(1, 2, 2, 1), link(1, 3, 2, 2)).hasSize(4);
    assertThat(fabric.attachment(0)).isEqualTo(ConnectPoint.of(1, 1));
    assertThat(notes).isEmpty();
  }

  @Test
  void statedIdsAndPortsAreKeptSoThatWiringTwiceChangesNothing() {
    Fabric fabric = Wiring.of(pair("00:00:00:00:00:00:00:0a", "1f", "7", "eth0"), notes::add);
    assertThat(fabric.links()).contains(link(10, 7, 31, 1));
    assertThat(Wiring.of(fabric.topology(), notes::add).links()).isEqualTo(fabric.links());
  }

  @Test
  void idsThatClashAreReplaced() {
    assertThat(Wiring.of(pair("5", "05", "1", "1"), notes::add).links()).contains(link(1, 1, 2, 1));
  }

  @Test
  void hostsKeepOneLinkAndTheUserIsTold() {
    Fabric fabric = Wiring.of(TestTopologies.of("H1-H2 H1-a H1-b a-b H2-b"), notes::add);
    assertThat(fabric.topology().linkCount()).isEqualTo(3);
    assertThat(notes).singleElement().asString().contains("left out: 2");
  }

  private static Topology pair(String idA, String idB, String portA, String portB) {
    return new Topology(
        "pair",
        List.of(
            new Node("a", Node.Role.SWITCH, null, Map.of("dpid", idA)),
            new Node("b", Node.Role.SWITCH, null, Map.of("dpid", idB))),
        List.of(new Link(new Link.End(0, portA), new Link.End(1, portB), Arc.PLAIN, Arc.PLAIN)));
  }

  private static DeviceLink link(long a, long portA, long b, long portB) {
    return new DeviceLink(ConnectPoint.of(a, portA), ConnectPoint.of(b, portB));
  }
}
