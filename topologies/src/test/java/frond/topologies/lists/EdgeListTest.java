package frond.topologies.lists;

import static frond.topologies.testing.Reading.assertRefused;
import static frond.topologies.testing.Reading.links;
import static frond.topologies.testing.Reading.load;
import static frond.topologies.testing.Reading.read;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.Topologies;
import frond.topologies.model.Arc;
import frond.topologies.model.Topology;
import frond.topologies.read.ReadOptions;
import frond.topologies.text.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EdgeListTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a b 1.5\nb c 2",
        "\uFEFFa\tb\t1.5\r\n\r\nb\tc\t2\r\n",
        "a b 1.5\rb c 2\r",
        "  a \tb 1,5 # slow\n% note\nb\tc 2\n",
        "a b\t1.5\nb c\t2\n",
        "a,b,1.5\nb,c,2\n,,\n",
        "a, b, 1.5 # slow\nb, c, 2\n",
        "a;b;1,5\nb;c;2\n",
        "sep=;\na;b;1,5;;\nb;c;2;;\n",
        "\"a\",\"b\",\"1,5\"\n\"b\",\"c\",\"2\"\n",
        "A,B,Weight\na,b,1.5\nb,c,2\n",
        "u v w\na b 1.5\nb c 2\n",
        "from,to,Kosten\na,b,1.5\nb,c,2\n",
        "City A,City B,cost,remark\na,b,1.5,old\nb,c,2\n",
        "Von;Nach;Kosten\na;b;1,5\nb;c;2\n",
        "Campus links, May;;\n;;\nSOURCE;TARGET;COST\na;b;1,5\nb;c;2\n",
        "Links of the campus network\na b 1.5\nb c 2\n",
        "cost,remark,to,from\n1.5,\"old, slow\",b,a\n2,,c,b\n",
        ",from,to,weight\n0,a,b,1.5\n1,b,c,2\n",
        ",,,\n,from,to,weight\n,a,b,1.5\n,b,c,2\n",
        "from,to,weight\na,b,1.5\nfrom,to,weight\nb,c,2\n",
        "a b {'weight': 1.5}\nb c {'color': 'red', 'weight': 2}\n"
      })
  void everyWayToSaveAListGivesOneNetwork(String text) {
    assertThat(links(read(text))).isEqualTo("a-b:1.5 b-c:2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "New York,Rack 1\nRack 1,Rack 2\n",
        "New York\tRack 1\nRack 1\tRack 2\n",
        "\"New York\" \"Rack 1\"\n\"Rack 1\" \"Rack 2\"\n",
        "Site A;Site B\nNew York;Rack 1\nRack\u00a01 ; Rack 2\n"
      })
  void namesMayHoldSpaces(String text) {
    assertThat(links(read(text))).isEqualTo("New York-Rack 1 Rack 1-Rack 2");
  }

  @Test
  void namesMayHoldCommas() {
    assertThat(links(read("Perth,+AU1 Darwin,+AU2 7\n"))).isEqualTo("Perth,+AU1-Darwin,+AU2:7");
    assertThat(links(read("0,0 0,1\n0,1 1,1\n"))).isEqualTo("0,0-0,1 0,1-1,1");
    assertThat(links(read("x \"Bern, CH\"\n"))).isEqualTo("x-Bern, CH");
  }

  @Test
  void aNodeMayBeNamedLikeAHeading() {
    assertThat(links(read("source target\ntarget x\n"))).isEqualTo("source-target target-x");
    assertThat(links(read("node1 node2\nnode3 node4\n"))).isEqualTo("node1-node2 node3-node4");
    assertThat(links(read("x y\nsource target\ny source\n")))
        .isEqualTo("x-y source-target y-source");
    assertThat(links(read("u v\nx y\n"))).isEqualTo("u-v x-y");
  }

  @Test
  void anUnknownHeaderIsLeftOutOrPointedOut() {
    assertThat(links(read("Von;Nach\n1;2\n2;3\n"))).isEqualTo("1-2 2-3");
    assertThat(load("Von;Nach\na;b\nb;c\n").notes()).anyMatch(note -> note.contains("line 1"));
  }

  @Test
  void lookalikeNamesArePointedOut() {
    assertThat(load("Boston a\nBOSTON a\n").notes()).anyMatch(n -> n.contains("Boston / BOSTON"));
    assertThat(read("Z\u00fcrich a\nZu\u0308rich b\n").nodeCount()).isEqualTo(3);
  }

  @Test
  void oppositeLinesAreOneLinkAndRepeatedLinesAreParallel() {
    String text = "a b 1\nb a 2\nb c 3\nb c 4\nc b 5\nd d\n";
    assertThat(links(read(text))).isEqualTo("a-b:1/2 b-c:3/5 b-c:4");
    assertThat(read(text).nodeCount()).isEqualTo(4);
    assertThat(links(load(text, ReadOptions.DEFAULT.asDirected()).topology()))
        .isEqualTo("a-b:1/2 b-c:3/5 b>c:4");
  }

  @Test
  void otherNumbersTellWhatAMarkBeforeThreeDigitsMeans() {
    assertThat(links(read("a;b;1.250\nb;c;2,5\n"))).isEqualTo("a-b:1250 b-c:2.5");
    assertThat(links(read("a;b;1,250\nb;c;2,5\n"))).isEqualTo("a-b:1.25 b-c:2.5");
    assertThat(links(read("a,b,\"1,250\"\nb,c,2.5\n"))).isEqualTo("a-b:1250 b-c:2.5");
    assertThat(links(read("a b 1.250\n"))).isEqualTo("a-b:1.25");
    assertRefused("a;b;7\nb;c;1.250\n", 2, "may be a fraction or count thousands");
  }

  @Test
  void aHeaderBringsDelaysBandwidthsAndPorts() {
    Topology topology =
        read(
            "from,to,Delay (us),bandwidth,source port,target port\n,,,Gbit/s\na,b,250,2.5,p1,p2\nb,c,1ms,100 Mbps\n");
    assertThat(topology.links().get(0).forward()).isEqualTo(new Arc(null, 250e-6, 2.5e9));
    assertThat(topology.links().get(1).forward()).isEqualTo(new Arc(null, 1e-3, 1e8));
    assertThat(topology.links().get(0).b().portName()).isEqualTo("p2");
    assertThat(read("from to delay (us)\na b 5\n").arc(0)).isEqualTo(new Arc(null, 5e-6, null));
  }

  @Test
  void rocketfuelsLatenciesAreDelaysToo() {
    Source source = Source.of("1221/latencies.intra", "a b 7\n");
    assertThat(Topologies.read(source, ReadOptions.DEFAULT).topology().arc(0))
        .isEqualTo(new Arc(7.0, 0.007, null));
  }

  @Test
  void faultsAreBlamedOnTheirLine() {
    assertRefused("# c\na b 1\n\nb c -2\n", 4, "the weight -2 is negative");
    assertRefused("a b heavy\nb c 1\n", 1, "'heavy' is not a number");
    assertRefused("a b 1\nb c NaN\n", 2, "'NaN' is not a number");
    assertRefused("a b 1e999\n", 1, "too large");
    assertRefused("a b\nb", 2, "the target is missing");
    assertRefused("New York,Boston,x\n", 1, "'x' is not a number");
    assertRefused("a,b,1\nb,c,1,5\n", 2, "4 cells are too many");
    assertRefused("a,b\n\"b\nb\",c\n\"c,d\n", 4, "quote is not closed");
    assertRefused("target,weight\na,1\n", 2, "the source is missing");
    assertRefused("#N/A,a\na,b\n", 1, "the spreadsheet's error #N/A");
    assertRefused("a\tb\t1\n#REF!\ta\t2\n", 2, "the spreadsheet's error #REF!");
    assertRefused("id,City A,City B,cost\n1,a,b,2\n", 1, "cannot tell which column is the source");
  }

  @Test
  void negativeWeightsAreReadOnRequest() {
    assertThat(links(load("a b -2", ReadOptions.DEFAULT.allowingNegativeWeights()).topology()))
        .isEqualTo("a-b:-2");
  }
}
