package frond.release;

import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.testing.SharedData;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveIT {
  private static final String RELEASE = System.getProperty("frond.release");

  @TempDir static Path folder;
  @TempDir Path elsewhere;

  private static Path home;

  @BeforeAll
  static void unpack() throws Exception {
    Path spaced = Files.createDirectory(folder.resolve("my programs"));
    Path archive = SharedData.root().resolve("release/target/" + RELEASE + ".tar.gz");
    Shell.run(spaced, "tar xzf \"$1\"", archive).output();
    home = spaced.resolve(RELEASE);
  }

  @Test
  void analyzesFromAnotherFolderThroughALink() throws Exception {
    Files.createSymbolicLink(elsewhere.resolve("frond"), home.resolve("frond"));
    assertThat(Shell.run(elsewhere, "./frond analyze").output()).contains("DEADLOCK", "structured");
    assertThat(Shell.run(elsewhere, "./frond --version").output().strip())
        .isEqualTo(RELEASE.replace('-', ' '));
  }

  @Test
  void takesNamesBeyondAsciiWithoutALocale() throws Exception {
    String line =
        "n=$(printf 'K\\303\\266ln'); echo \"$n Bonn\" >\"$n.txt\";"
            + " LC_ALL=C \"$1/frond\" trace \"$n.txt\" Bonn \"$n\"; rm \"$n.txt\"";
    assertThat(Shell.run(elsewhere, line, home).output()).contains("Delivered to Köln");
  }

  @Test
  void completesOptions() throws Exception {
    String press =
        "source \"$1\"; COMP_WORDS=(frond route --sch); COMP_CWORD=2; COMP_LINE='frond route --sch';"
            + " _complete_frond; echo \"${COMPREPLY[@]}\"";
    assertThat(Shell.run(elsewhere, press, home.resolve("completion.bash")).output())
        .isEqualTo("--scheme\n");
  }

  @Test
  void libraryExampleCompilesAndRuns() throws Exception {
    String line = "java -cp \"$1/lib/*\" \"$1/examples/library/ProveAndRun.java\"";
    assertThat(Shell.run(elsewhere, line, home).output().lines())
        .containsExactly(
            "NONE: 18 entries, proved false, deadlocked true",
            "FEWEST: 18 entries, proved true, deadlocked false");
  }

  @Test
  void holdsTheScriptsAndTheJavadoc() {
    assertThat(home.resolve("mininet-scripts/private-network")).isExecutable();
    assertThat(home.resolve("docs/api/frond/routing/planner/Planner.html")).isNotEmptyFile();
  }
}
