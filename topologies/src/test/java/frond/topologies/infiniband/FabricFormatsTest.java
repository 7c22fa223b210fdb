package frond.topologies.infiniband;

import static frond.topologies.testing.Reading.assertRefused;
import static frond.topologies.testing.Reading.hosts;
import static frond.topologies.testing.Reading.links;
import static frond.topologies.testing.Reading.names;
import static frond.topologies.testing.Reading.read;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.testing.SharedData;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FabricFormatsTest {
  private static final String DISCOVERED =
      """
      Non-Chassis Nodes
      switchguid=0xa0(a0)
      Switch 36 "S-00000000000000a0" # "rack #1 lid 99 lmc 0" enhanced port 0 lid 9 lmc 0
      [12][ext 3] "H-00000000000000b0"[1](b1) # "node HCA" lid 16 4xQDR
      [13] "H-00000000000000b0"[2](b2) # "node HCA" lid 18 4xEDR

      Ca 2 "H-00000000000000b0" # "node HCA"
      [1](b1) "S-00000000000000a0"[12] # lid 16 lmc 1 "rack #1" lid 9 4xQDR
      [2](b2) "S-00000000000000a0"[13] # lid 18 lmc 1 "rack #1" lid 9 4xEDR
      """;

  @Test
  void readsPortsAddressesAndRates() {
    Topology topology = read(DISCOVERED);
    assertThat(names(topology)).containsExactly("rack #1 lid 99 lmc 0", "node HCA");
    assertThat(hosts(topology)).containsExactly("node HCA");
    assertThat(ports(topology)).containsExactly("12>1 3.2E10", "13>2 1.0E11");
    assertThat(Address.of(topology.node(0), Address.SWITCH_PORT)).contains(new Address(0xa0, 9, 0));
    assertThat(Address.of(topology.node(1), "2")).contains(new Address(0xb2, 18, 1));
  }

  @Test
  void anAdapterSplitsIntoAHostForEachPort() {
    Topology split = Adapters.onePortEach(read(DISCOVERED.replace("rack #1 lid 99 lmc 0", "s")));
    assertThat(links(split)).isEqualTo("s-node HCA/1 s-node HCA/2");
    assertThat(Address.of(split.node(2), "2")).contains(new Address(0xb2, 18, 1));
  }

  @Test
  void theSubnetListCountsInHex() {
    String port =
        "{ %s Ports:24 SystemGUID:0 NodeGUID:%016x PortGUID:%016x VenID:0 {%s} LID:%s PN:%s } ";
    Topology topology =
        read(
            port.formatted("SW-SM", 0xa0, 0xa0, "a {b} c", "0009", "1A")
                + port.formatted("CA", 0xb0, 0xb1, "h", "001F", "01")
                + "PHY=4x LOG=ACT SPD=10\n");
    assertThat(names(topology)).containsExactly("a {b} c", "h");
    assertThat(ports(topology)).containsExactly("26>1 3.2E10");
    assertThat(Address.of(topology.node(1), "1")).contains(new Address(0xb1, 31, 0));
  }

  @Test
  void bothFilesOfARealFabricAgree() {
    Path folder = SharedData.path("opensm/fattree4-ftree");
    Topology discovered = Topologies.get(folder.resolve("ibnetdiscover.txt").toString());
    Topology listed = Topologies.get(folder.resolve("opensm-subnet.lst").toString());
    assertThat(listed.nodes()).containsExactlyInAnyOrderElementsOf(discovered.nodes());
    assertThat(listed.linkCount()).isEqualTo(discovered.linkCount()).isEqualTo(48);
  }

  @Test
  void faultsAreBlamedOnTheirLine() {
    assertRefused(DISCOVERED.substring(0, DISCOVERED.indexOf("Ca 2")), 4, "unknown node");
    assertRefused(DISCOVERED.replace("[13] # lid 18", "[12] # lid 18"), 9, "two cables");
    assertRefused(DISCOVERED.replace("lid 16 lmc 1", "lid 16 lmc 9"), 8, "out of range");
    assertRefused("{ SW Ports:08 SystemGUID:0 NodeGUID:00", 1, "cut off");
  }

  private static List<String> ports(Topology topology) {
    return IntStream.range(0, topology.degree(0))
        .mapToObj(
            channel ->
                "%s>%s %s"
                    .formatted(
                        topology.portName(channel),
                        topology.portName(topology.reverse(channel)),
                        topology.arc(channel).bitsPerSecond()))
        .toList();
  }
}
