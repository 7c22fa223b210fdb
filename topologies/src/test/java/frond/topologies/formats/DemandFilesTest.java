package frond.topologies.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.topologies.Topologies;
import frond.topologies.model.Demands.Demand;
import frond.topologies.model.Topology;
import frond.topologies.testing.TestTopologies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DemandFilesTest {
  private static final Topology LINE = TestTopologies.of("a-b b-c");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a c 1.5\nb a 4\n",
        "Traffic in May\nto;from;volume\nC;A;1,5\na;b;1\na;b;3\nc;c;9\nb;c;0\n",
        ",a,b,c\na,0,0,1.5\nb,4,,\nc,0,0,0\n",
        "May\nfrom/to;C;A\na;1,5;-\nb;0;4\n",
        "  a b c\na 0 0 1.5\nb 4 0 0\n",
        "DEMANDS 2\nlabel src dest bw\nd0 0 2 1.5\nd1 1 0 4\n",
        "NODES ( c b a ) LINKS ( ) DEMANDS ( x ( a c ) 1 1.5 UNLIMITED y ( b a ) 1 4 UNLIMITED )"
      })
  void everyFormGivesOneMatrix(String text) throws IOException {
    assertThat(read(text, LINE)).containsExactly(new Demand(0, 2, 1.5), new Demand(1, 0, 4));
  }

  @Test
  void namesThatAreNumbersDoNotMakeAListASquare() throws IOException {
    Topology ring = Topologies.get("ring:4");
    assertThat(read("0 1 2\n1 2 3\n", ring))
        .containsExactly(new Demand(0, 1, 2), new Demand(1, 2, 3));
    assertThat(read(",0,1\n0,0,3\n1,2,0\n", ring))
        .containsExactly(new Demand(0, 1, 3), new Demand(1, 0, 2));
    assertThatThrownBy(() -> read("9 1 2\n1 2 3\n", ring))
        .hasMessageContaining("line 1: ring:4 has no node");
  }

  @Test
  void faultsAreBlamedOnTheirLine() {
    assertThatThrownBy(() -> read("a b 1\na z 1\n", LINE)).hasMessageContainingAll("line 2", "'z'");
    assertThatThrownBy(() -> read("a b -1\n", LINE)).hasMessageContainingAll("line 1", "negative");
    assertThatThrownBy(() -> read("a b 0\n", LINE)).hasMessageContaining("no demand above zero");
    assertThatThrownBy(() -> read("H1 s 1\n", TestTopologies.of("H1-s s-H2")))
        .hasMessageContainingAll("line 1", "between hosts");
  }

  private List<Demand> read(String text, Topology topology) throws IOException {
    return DemandFiles.read(Files.writeString(folder.resolve("d"), text), topology, note -> {})
        .pairs();
  }
}
