package frond.cli.topology;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.testing.Reading;
import frond.topologies.testing.RealPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphvizIT {
  @Test
  void whatGraphvizRewritesIsStillTheSameNetwork(@TempDir Path folder)
      throws IOException, InterruptedException {
    RealPrograms.require("dot");
    Path edges =
        Files.writeString(
            folder.resolve("n.csv"), "\"a \"\"1\"\"\",node,2\nnode,c\\,3\nnode,c\\,4\n");
    Path ours = folder.resolve("ours.dot");
    Path theirs = folder.resolve("theirs.dot");
    frond("convert", edges, "-o", ours).exits(0);
    Process dot =
        new ProcessBuilder("dot", "-Tdot", "-o", theirs.toString(), ours.toString()).start();
    assertThat(dot.waitFor()).isZero();
    Topology drawn = Topologies.get(theirs.toString());
    assertThat(Reading.links(drawn)).isEqualTo("a \"1\"-node:2 node-c\\:3 node-c\\:4");
    assertThat(drawn.nodes()).allMatch(node -> node.coordinates() != null);
  }
}
