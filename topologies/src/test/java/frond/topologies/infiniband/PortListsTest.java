package frond.topologies.infiniband;

import static frond.topologies.testing.Reading.assertRefused;
import static frond.topologies.testing.Reading.hosts;
import static frond.topologies.testing.Reading.links;
import static frond.topologies.testing.Reading.read;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.model.Topology;
import java.util.List;
import org.junit.jupiter.api.Test;

class PortListsTest {
  private static final String UP = "[  ] ==( 4X  212.5 Gbps Active/  LinkUp)==>  ";

  /** Two switches that share a description, and an adapter with a port on each. */
  private static final String LINK_INFO =
      """
      $ iblinkinfo
      CA: node HCA-1:
          0x00000000000000b1  5  1@ 1  3[  ] "sw" ( )
          0x00000000000000b2  6  2@ 2  3[  ] "sw" (Could be 12X )
      Switch: 0x00000000000000a0 sw:
          1  3@ 5  1[  ] "node HCA-1" ( )
          1  4@ 2  4[  ] "sw" ( )
          1  5[  ] ==(  Down/ Polling)==>  [  ] "" ( )
      ibwarn: [77] mad_rpc: _do_madrpc failed
      Switch 0x00000000000000c0 sw:
          2  3@ 6  2[  ] "node HCA-1" ( )
          2  4@ 1  4[  ] "sw" ( )
      """
          .replace("@", UP);

  private static final String ONE_LINE_EACH =
      """
      0xb1 "   node HCA-1"  5  1@ 0xa0  1  3[  ] "sw" ( )
      0xb2 "   node HCA-1"  6  2@ 0xc0  2  3[  ] "sw" ( )
      0xa0 "           sw"  1  3@ 0xb1  5  1[  ] "node HCA-1" ( )
      0xa0 "           sw"  1  4@ 0xc0  2  4[  ] "sw" ( )
      0xc0 "           sw"  2  3@ 0xb2  6  2[  ] "node HCA-1" ( )
      0xc0 "           sw"  2  4@ 0xa0  1  4[  ] "sw" ( )
      """
          .replace("@", UP);

  private static final String DISCOVERED =
      """
      CA  5  1 0xb1 4x XDR - SW  1  3 0xa0 ( 'node HCA-1' - 'sw' )
      CA  6  2 0xb2 4x XDR - SW  2  3 0xc0 ( 'node HCA-1' - 'sw' )
      SW  1  5 0xa0 4x ???                   'sw'
      SW  1  4 0xa0 4x XDR - SW  2  4 0xc0 ( 'sw' - 'sw' )
      SW  1  3 0xa0 4x XDR - CA  5  1 0xb1 ( 'sw' - 'node HCA-1' )
      """;

  @Test
  void allThreeListingsGiveOneFabric() {
    for (String text : List.of(LINK_INFO, ONE_LINE_EACH, DISCOVERED)) {
      Topology fabric = read(text);
      assertThat(links(fabric).replace("-00000000000000", ""))
          .isEqualTo("node HCA-1-Sa0 node HCA-1-Sc0 Sa0-Sc0");
      assertThat(hosts(fabric)).containsExactly("node HCA-1");
      assertThat(Address.of(fabric.node(0), "2")).contains(new Address(0xb2, 6, 0));
      assertThat(Address.of(fabric.node(2), Address.SWITCH_PORT)).contains(new Address(0xc0, 2, 0));
      assertThat(fabric.links()).allMatch(link -> link.forward().bitsPerSecond() == 800e9);
    }
  }

  @Test
  void adaptersNeedNoLinesOfTheirOwn() {
    Topology fabric = read(LINK_INFO.substring(LINK_INFO.indexOf("Switch:")));
    assertThat(fabric.linkCount()).isEqualTo(3);
    assertThat(hosts(fabric)).containsExactly("H-node HCA-1-lid5", "H-node HCA-1-lid6");
  }

  @Test
  void aCutOffListingIsRefused() {
    assertRefused(LINK_INFO.substring(0, LINK_INFO.indexOf("ibwarn")), 4, "may be cut off");
    assertRefused(LINK_INFO.substring(0, LINK_INFO.length() - 7), 12, "the cable's far end");
    assertRefused(DISCOVERED.substring(0, DISCOVERED.length() - 7), 5, "a port's line");
  }
}
