package frond.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import frond.topologies.testing.RealPrograms;
import frond.topologies.testing.SharedData;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CloneIT {
  @Test
  void freshCloneBuildsOnceAndKeepsItsOutputClean(@TempDir Path folder) throws Exception {
    RealPrograms.require("git", "mvn");
    assumeTrue(Files.exists(SharedData.root().resolve(".git")), "this is no git checkout");
    Shell.run(folder, "git clone -q \"file://$1\" 'my frond'", SharedData.root()).output();
    Files.writeString(folder.resolve("net.edges"), "a b\n");

    Shell first = Shell.run(folder, "'my frond/frond' info net.edges --json");
    assertThat(first.output()).hasLineCount(1).startsWith("{\"input\":\"net.edges\",\"nodes\":2,");
    assertThat(first.err()).contains("building");
    assertThat(Shell.run(folder, "'my frond/frond' info net.edges --json"))
        .isEqualTo(new Shell(0, first.out(), ""));
  }
}
