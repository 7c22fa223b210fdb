package frond.topologies.lists;

import static frond.topologies.testing.Reading.assertRefused;
import static frond.topologies.testing.Reading.links;
import static frond.topologies.testing.Reading.load;
import static frond.topologies.testing.Reading.names;
import static frond.topologies.testing.Reading.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.topologies.model.Topology;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavedListsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "0 4 0\n4 0 2\n0 2 0\n",
        "3\n０ 4 0\n4e0 0 2\n0 2 0\n",
        "0.0e+00,4.0e+00,0.0e+00\n4.0e+00,0.0e+00,2.0e+00\n0.0e+00,2.0e+00,0.0e+00\n",
        "0 4 inf\n4 0 2\ninf 2 0\n",
        "0 4 999\n4 0 2\n999 2 0\n",
        "0 4 -1\n4 0 2\n-1 2 0\n",
        "[[0, 4, 0], [4, 0, 2], [0, 2, 0]]",
        "[[0. 4. 0.]\n [4. 0. 2.]\n [0. 2. 0.]]\n",
        "A = [0 4 0; 4 0 2; 0 2 0];\n",
        ",0,1,2\n0,0,4,0\n1,4,0,2\n2,0,2,0\n",
        "0,1,2\n0,4,0\n4,0,2\n0,2,0\n",
        "Costs in May\n\nfrom/to;2;1;0\n0;;4;\n1;2;;4\n2;;2;\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"0\",0,4,NA\n\"1\",4,0,2\n\"2\",NA,2,0\n",
        "\"X0\" \"X1\" \"X2\"\n\"0\" 0 4 0\n\"1\" 4 0 2\n\"2\" 0 2 0\n",
        "  0 1 2\n0 - 4 -\n1 - - 2\n2 - - -\n"
      })
  void everyWayToSaveAMatrixGivesOneNetwork(String text) {
    assertThat(links(read(text))).isEqualTo("0-1:4 1-2:2");
  }

  @Test
  void aMatrixKeepsNamesDirectionsAndLoneNodes() {
    String text = "a,b,c,d\n0,1,0,0\n0,0,1,0\n0,1,0,0\n0,0,0,0\n";
    Topology topology = load(text, ReadOptions.DEFAULT.asDirected()).topology();
    assertThat(links(topology)).isEqualTo("a>b b-c");
    assertThat(names(topology)).containsExactly("a", "b", "c", "d");
    assertThat(links(read("  [,1] [,2] [,3]\n[1,] 0 1 1\n[2,] 1 0 0\n[3,] 1 0 0\n")))
        .isEqualTo("1-2 1-3");
  }

  @Test
  void aNamedMatrixMayHaveItsColumnsInAnyOrder() {
    assertThat(links(read("C,remark,,A,B.1\n0,old,a,0,4\n2,,b 1,4,0\n0,,c,0,2\n")))
        .isEqualTo("a-b 1:4 b 1-c:2");
    assertThat(links(read("x y z\nx 0 4 0\ny 4 0 2\nz 0 2 0\n"))).isEqualTo("x-y:4 y-z:2");
    assertRefused(",a,b,c,d\na,0,1,0,1\nb,1,0,1,0\nc,0,1,0,0\n", 1, "no row for the column 'd'");
    assertRefused(",a,b,c\na,0,1,0\nb,1,0,l\nc,0,1,0\n", 3, "entry 'l' is not a number");
    assertRefused("a b c\na 0 1 0\nb 1 1\nc 0 1 0\n", 3, "is short");
    assertRefused("0 4 0\n4 0 2\ninf 2 0\n", 1, "0 may be a weight or no link");
  }

  @Test
  void aSquareListIsNoMatrix() {
    assertThat(links(read("0 1 2\n1 2 3\n2 0 4\n"))).isEqualTo("0-1:2 1-2:3 2-0:4");
    assertThat(links(read("0 1 1\n0 2 1\n1 2 1\n"))).isEqualTo("0-1:1 0-2:1 1-2:1");
    assertThat(links(read(",source,target,weight\n0,0,1,5\n1,1,2,3\n2,2,0,4\n")))
        .isEqualTo("0-1:5 1-2:3 2-0:4");
    assertRefused("0 1 5\n1 0 3\n1 2 0\n", 1, "may be an adjacency matrix");
    assertRefused("1 2 30 20\n2 3 80 30\n3 4 10 40\n4 1 5 5\n", 1, "a header should name");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "4 3\n",
        "4\n3\n",
        "# counts\n4\n",
        "3\n",
        "4 4 3\n",
        "Nodes: 4\nlinks 3\n",
        "3 4\n"
      })
  void countsAreNoLink(String counts) {
    assertThat(links(read(counts + "1 2 7\n2 3 8\n3 4 9\n"))).isEqualTo("1-2:7 2-3:8 3-4:9");
  }

  @Test
  void countsAreCheckedAgainstTheRows() {
    assertThat(names(read("5 2\n1 2 7\n2 3 8\n"))).containsExactly("1", "2", "3", "4", "5");
    assertThat(links(read("3 2\n0 1\n1 2\n"))).isEqualTo("0-1 1-2");
    assertThat(links(read("4 3\n1 2\n2 3\n3 4\n"))).isEqualTo("1-2 2-3 3-4");
    assertThat(links(read("1 2\n2 3\n3 1\n"))).isEqualTo("1-2 2-3 3-1");
    assertThat(links(read("1 2\n2 3 5\n3 1 7\n"))).isEqualTo("1-2 2-3:5 3-1:7");
    assertRefused("4 3\n1 2\n2 3\n4 1\n", 1, "may be a link, or the numbers");
    assertRefused("3 2\n2 1\n1 0\n", 1, "may be a link, or the numbers");
    assertRefused("4 3\n1 2 5\n2 3 5\n3 4 5\n1 4\n", 1, "4 links between 4 nodes follow");
    assertRefused("3 4 0\n0 1 2\n1 2 3\n2 0 1\n0 1 9\n", 1, "numbers of nodes and links");
    assertRefused("3 5\n1 2 7\n2 3 8\n", 1, "2 links between 3 nodes follow");
    assertRefused("3\n5\n1 2\n2 3\n", 2, "2 links between 3 nodes follow");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        side_a_site,side_a_device,side_a_type,side_a_name,side_b_site,side_b_device,side_b_name,length
        x,a,dcim.interface,e1,x,b,e2,3
        x,b,dcim.interface,e3,x,a,e4,5
        x,a,dcim.powerport,p,x,pdu,1,2
        """,
        "ID,Site A,Device A,Termination A,Site B,Device B,Termination B\n7,x,a,e1,x,b,e2\n8,x,b,e3,x,a,e4\n",
        "StartDevice,StartPort,EndDevice,EndPort,BandWidth\na,e1,b,e2,NaN\nb,e3,a,e4,\nb,e2,a,e1,\n",
        "Device;Local Interface;Neighbor;Remote Interface\na;e1;b;e2\nb;e3;a;e4\n",
        "a:e1 <-> b:e2\nb:e3 <-> a:e4\n"
      })
  void cablesAreToldApartByTheirPorts(String text) {
    Topology topology = read(text);
    assertThat(links(topology)).isEqualTo("a-b b-a");
    assertThat(topology.links())
        .map(link -> link.a().portName() + link.b().portName())
        .containsExactly("e1e2", "e3e4");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(0, 0) (0, 1) {'weight': np.float64(2.0), 'x': {'y': 1}}\n(0, 1) z {}\n",
        "(0, 0),(0, 1),{'weight': 2}\n(0, 1),z,{'weight': nan}\n",
        "(0, 0) (0, 1) 2\n(0, 1) z\n"
      })
  void networkxNamesMayBeTuples(String text) {
    assertThat(links(read(text))).isEqualTo("(0, 0)-(0, 1):2 (0, 1)-z");
  }

  @Test
  void networkxNamesWithSpacesNeedAnotherSeparator() {
    assertRefused("Rack 1 2 {}\n2 3 {}\n", 1, "a space may be part");
    assertThat(links(read("Rack 1\tb\t{}\n"))).isEqualTo("Rack 1-b");
  }

  @Test
  void aDataFramesGapIsNoWeight() {
    assertThat(links(read("from,to,weight\na,b,NA\nb,c,2\n"))).isEqualTo("a-b b-c:2");
  }

  @Test
  void asRelationshipsAreNoWeights() {
    assertThat(links(read("# serial 2\n1|2|-1|bgp\n2|3|0|mlp\n"))).isEqualTo("1-2 2-3");
    assertThat(links(read("1|2|0\n2|3|5\n"))).isEqualTo("1-2:0 2-3:5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Topology: ( 2 Nodes, 1 Edges )/Nodes: ( 2 )/0 1 3 | looks like the output of BRITE
          *Vertices 2/1 a/2 b/*Edges/1 2                    | looks like a Pajek
          1 First/2 Second/#/1 2                            | looks like Trivial Graph Format
          graph TD/A[one] --> B                             | looks like a Mermaid
          name: lab/image: alpine/port: 80                  | not a format that frond reads (adjacency
          a: b/b: c/c: a                                    | not a format that frond reads
          [main]/size = 3/colour = red                      | not a format that frond reads
          (1, 2)/(2, 3)                                     | not a format that frond reads
          [[0, 1], [1, 2], [2, 3]]                          | not a format that frond reads
          0 0/100 0.15/200 0.4/900 0.95                     | not a format that frond reads
          Dear all,/the lab is shut on Monday/see you soon  | not a format that frond reads
          """)
  void otherTextIsNoNetwork(String lines, String message) {
    assertThatThrownBy(() -> load(lines.replace('/', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }
}
