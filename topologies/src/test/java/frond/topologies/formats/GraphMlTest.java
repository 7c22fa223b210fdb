package frond.topologies.formats;

import static frond.topologies.testing.Reading.assertRefused;
import static frond.topologies.testing.Reading.links;
import static frond.topologies.testing.Reading.names;
import static frond.topologies.testing.Reading.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.Topologies;
import frond.topologies.model.Coordinates;
import frond.topologies.model.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphMlTest {
  private static final String LABELLED =
      "<graphml><graph><node id='n'><data key='label'>%s</data></node></graph></graphml>";

  @TempDir Path folder;

  @Test
  void readsDefaultsPortsGroupsAndYedsLabels() {
    Topology topology =
        read(
            """
            <graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="y">
              <key id="d0" for="edge" attr.name="weight"><default>4</default></key>
              <key id="d1" for="node" yfiles.type="nodegraphics"/>
              <graph edgedefault="undirected">
                <node id="group"><graph><node id="b"/></graph></node>
                <node id="n0"><data key="d1"><y:ShapeNode>
                  <y:Geometry x="1" y="2"/><y:NodeLabel>core</y:NodeLabel>
                </y:ShapeNode></data></node>
                <edge source="n0" target="b" sourceport="eth0"/>
                <edge source="n0" target="b" directed="true"><data key="d0">1</data></edge>
                <edge source="b" target="n0" directed="true"><data key="d0">2</data></edge>
              </graph>
            </graphml>
            """);
    assertThat(names(topology)).containsExactly("b", "core");
    assertThat(links(topology)).isEqualTo("core-b:4 core-b:1/2");
    assertThat(topology.links().get(0).a().portName()).isEqualTo("eth0");
    assertThat(topology.node(1).coordinates()).isEqualTo(new Coordinates.Planar(1, 2));
  }

  @Test
  void theDeclaredEncodingHolds() throws IOException {
    String text = "<?xml version='1.0' encoding='ISO-8859-1'?>" + LABELLED.formatted("Köln");
    Path file = Files.writeString(folder.resolve("latin.graphml"), text, ISO_8859_1);
    assertThat(names(Topologies.get(file.toString()))).containsExactly("Köln");
  }

  @Test
  void entitiesNeverReachOutsideTheFile() throws IOException {
    Path other = Files.writeString(folder.resolve("other.txt"), "outside");
    Path types = Files.writeString(folder.resolve("other.dtd"), "<!ENTITY e 'outside'>");
    String user = LABELLED.formatted("&e;");
    assertRefused(
        "<!DOCTYPE graphml [<!ENTITY e SYSTEM '" + other.toUri() + "'>]>" + user, 1, "entity 'e'");
    assertRefused("<!DOCTYPE graphml SYSTEM '" + types.toUri() + "'>" + user, 1, "entity 'e'");
    assertRefused("<!DOCTYPE graphml [<!ENTITY e 'inside'>]>" + user, 1, "entity 'e'");
  }

  @Test
  void aDocumentTypeIsNotFetched() {
    String absent = "<!DOCTYPE graphml SYSTEM '" + folder.resolve("absent.dtd").toUri() + "'>";
    assertThat(names(read(absent + LABELLED.formatted("R&amp;D")))).containsExactly("R&D");
  }

  @Test
  void faultsAreBlamedOnTheirLine() {
    String start = "<graphml><graph>\n<node id='a'/>\n";
    String end = "</graph></graphml>";
    assertRefused(start + "<edge source='a' target='b'/>" + end, 3, "unknown node 'b'");
    assertRefused(start + "<edge source='a'/>" + end, 3, "no 'target'");
    assertRefused(start + "<hyperedge/>" + end, 3, "hyperedge");
    assertRefused(start + "<edge sour", 3, "cut off");
    assertRefused(start + "<x>".repeat(100_000), 3, "nested deeper");
    assertRefused("<?xml version='1.0'?>\n<gexf/>", 2, "not GraphML");
  }
}
