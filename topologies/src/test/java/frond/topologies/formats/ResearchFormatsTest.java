package frond.topologies.formats;

import static frond.topologies.testing.Reading.assertRefused;
import static frond.topologies.testing.Reading.hosts;
import static frond.topologies.testing.Reading.links;
import static frond.topologies.testing.Reading.load;
import static frond.topologies.testing.Reading.read;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.Topologies;
import frond.topologies.model.Arc;
import frond.topologies.model.Coordinates;
import frond.topologies.model.Demands.Demand;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResearchFormatsTest {
  private static final String REPETITA =
      """
      NODES 2
      label x y
      a 0.0 0.0
      b 0.0 0.0

      EDGES 2
      label src dest weight bw delay
      edge_0 0 1 5 1000 20
      edge_1 1 0 7 1000 20
      """;
  private static final String SNDLIB =
      """
      ?SNDlib native format; type: network; version: 1.0
      META ( unit = MBITPERSEC )
      NODES ( a ( 18.6 54.2 ) b(21 52) ) # two
      LINKS ( ab ( a b ) 40.0 0 3 0 ( 155 1 ) )
      DEMANDS ( d ( b a ) 2 6.5 UNLIMITED )
      ADMISSIBLE_PATHS ( d ( P_0 ( ab ) ) )
      """;
  private static final String SNDLIB_XML =
      """
      <?xml version="1.0"?>
      <network xmlns="http://sndlib.zib.de/network"><networkStructure>
        <nodes coordinatesType="geographical">
          <node id="a"><coordinates><x>18.6</x><y>54.2</y></coordinates></node><node id="b"/>
        </nodes>
        <links><link id="ab"><source>a</source><target>b</target><routingCost>3</routingCost>
          <preInstalledModule><capacity>40.0</capacity></preInstalledModule></link></links>
      </networkStructure><demands><demand id="d">
        <source>b</source><target>a</target><demandValue> 13 </demandValue>
      </demand></demands></network>
      """;

  @Test
  void repetitaBringsTheDemandsBesideIt(@TempDir Path folder) throws IOException {
    Path graph = Files.writeString(folder.resolve("n.graph"), REPETITA);
    Files.writeString(
        folder.resolve("n.demands"), "DEMANDS 3\nlabel src dest bw\nd 1 0 4\nd 0 0 9\nd 1 0 2\n");
    Loaded loaded = Topologies.load(graph.toString(), ReadOptions.DEFAULT);
    assertThat(links(loaded.topology())).isEqualTo("a-b:5/7");
    assertThat(loaded.topology().arc(0)).isEqualTo(new Arc(5.0, 20e-6, 1e6));
    assertThat(loaded.topology().node(0).coordinates()).isNull();
    assertThat(loaded.demands().orElseThrow().pairs()).containsExactly(new Demand(1, 0, 6));
  }

  @Test
  void repetitasFaultsAreBlamedOnTheirLine() {
    assertRefused(REPETITA.replace("EDGES 2", "EDGES 3"), 6, "announces 3 lines, but 2 follow");
    assertRefused(REPETITA.replace("1 0 7", "1 2 7"), 9, "unknown node '2'");
    assertRefused(REPETITA.replace("1 0 7", "1 0 -7"), 9, "negative");
  }

  @ParameterizedTest
  @ValueSource(strings = {SNDLIB, SNDLIB_XML})
  void sndlibBringsPlacesCapacitiesAndDemands(String text) {
    Loaded loaded = load(text);
    assertThat(loaded.topology().arc(0)).isEqualTo(new Arc(3.0, null, 4e7));
    assertThat(loaded.topology().node(0).coordinates())
        .isEqualTo(new Coordinates.Geographic(54.2, 18.6));
    assertThat(loaded.demands().orElseThrow().pairs()).containsExactly(new Demand(1, 0, 13));
  }

  @Test
  void sndlibsZeroCostsAreNoWeights() {
    assertThat(links(read(SNDLIB.replace("0 3 0", "0 0 0")))).isEqualTo("a-b");
    assertRefused(SNDLIB.replace("( b a )", "( b z )"), 5, "a demand names the unknown node 'z'");
    assertRefused(SNDLIB.substring(0, SNDLIB.indexOf("155")), 4, "cut off");
  }

  @Test
  void anynetsLatencyHoldsOneWayBetweenRouters() {
    Topology topology = read("router 0 node 0 5 router 1 15\nrouter 1 router 0\nnode 1 router 1\n");
    assertThat(links(topology)).isEqualTo("router0-node0:5 router0-router1:15/ node1-router1");
    assertThat(hosts(topology)).containsExactly("node0", "node1");
    assertRefused("router 0 node 0\nnode 0 node 1\n", 2, "only be linked to a router");
    assertRefused("router 0 node 0\nrouter 1 router\n", 2, "no number");
  }

  @Test
  void rocketfuelMapsKeepTheProvidersOwnRouters() {
    Loaded loaded =
        load(
            """
            1 @Perth,+Australia + bb (1) &1 -> <2> {-9} =a.example r0
            2 @? (1) -> <1> =b.example! r1
            -9 =c.example r2
            """);
    assertThat(links(loaded.topology())).isEqualTo("Perth,+Australia1-2");
    assertThat(loaded.notes()).anyMatch(note -> note.contains("other networks"));
  }
}
