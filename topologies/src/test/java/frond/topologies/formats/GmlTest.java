package frond.topologies.formats;

import static frond.topologies.testing.Reading.assertRefused;
import static frond.topologies.testing.Reading.hosts;
import static frond.topologies.testing.Reading.links;
import static frond.topologies.testing.Reading.load;
import static frond.topologies.testing.Reading.names;
import static frond.topologies.testing.Reading.read;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.model.Arc;
import frond.topologies.model.Coordinates;
import frond.topologies.model.Topology;
import frond.topologies.read.ReadOptions;
import org.junit.jupiter.api.Test;

class GmlTest {
  @Test
  void nanIsNoValueButMayBeAName() {
    Topology topology =
        read(
            "graph [ node [ id 0 label \"Nan\" ] node [ id 1 device_type \"host\" ] edge [ source 0 target 1 cost NaN weight 2 LinkSpeedRaw NaN delay NAN ] ]");
    assertThat(names(topology)).containsExactly("Nan", "1");
    assertThat(hosts(topology)).containsExactly("1");
    assertThat(topology.arc(0)).isEqualTo(new Arc(2.0, null, null));
  }

  @Test
  void readsEntitiesNestedListsAndEdgesBeforeTheirNodes() {
    Topology topology =
        read(
            """
            Creator "yFiles"
            graph
            [ # a comment
              edge [ source 1 target 2 id "e0" weight 2.5 delay "3ms" LinkSpeedRaw 1e9 ]
              node [ id 1 label "AT&amp;T [west" Latitude 40 Longitude -74.5 ]
              node [ id 2 label "Z&uuml;rich &#49;" graphics [ x 3 y 4 ] ]
            ]
            """);
    assertThat(names(topology)).containsExactly("AT&T [west", "Zürich 1");
    assertThat(topology.arc(0)).isEqualTo(new Arc(2.5, 0.003, 1e9));
    assertThat(topology.node(0).coordinates()).isEqualTo(new Coordinates.Geographic(40, -74.5));
    assertThat(topology.node(1).coordinates()).isEqualTo(new Coordinates.Planar(3, 4));
  }

  @Test
  void everyNodeGetsANameOfItsOwn() {
    assertThat(
            names(
                read(
                    """
                    graph [ node [ id 1 label "Rome" ] node [ id 2 label "Rome" ]
                      node [ id 3 label "None" ] node [ id 4 ] node [ id 5 label "Rome#1" ] ]
                    """)))
        .containsExactly("Rome#1#1", "Rome#2", "3", "4", "Rome#1");
  }

  @Test
  void loneArcsAreOneWayOnlyOnRequest() {
    String text = "graph [ directed 1 node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]";
    assertThat(links(read(text))).isEqualTo("1-2");
    assertThat(load(text).notes()).anyMatch(note -> note.contains("--directed"));
    assertThat(links(load(text, ReadOptions.DEFAULT.asDirected()).topology())).isEqualTo("1>2");
  }

  @Test
  void faultsAreBlamedOnTheirLine() {
    String start = "graph [\nnode [ id 1 ]\n";
    assertRefused(start + "edge [ source 1 target 9 ]\n]", 3, "unknown node '9'");
    assertRefused(start + "node [ id 1 ]\n]", 3, "a second node has the id '1'");
    assertRefused(start + "node [ label \"x\" ]\n]", 3, "has no 'id'");
    assertRefused(start + "node [ id 2 ] edge [ source 1 target 2\nweight -1 ] ]", 4, "negative");
    assertRefused(start + "node [ id 2 label \"Ro", 3, "cut off");
    assertRefused(start, 2, "cut off");
    assertRefused(start + "x [ ".repeat(100_000), 3, "nested deeper");
  }
}
