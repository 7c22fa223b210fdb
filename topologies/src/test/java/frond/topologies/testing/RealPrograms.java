package frond.topologies.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** What a test needs of the machine. Where that is missing the test skips, but in CI it fails. */
public final class RealPrograms {
  private RealPrograms() {}

  public static void require(String... programs) {
    String folders = System.getenv("PATH") + ":/usr/sbin:/sbin";
    for (String program : programs) {
      boolean found =
          Arrays.stream(folders.split(File.pathSeparator, -1))
              .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
      requireThat(found, program + " is not installed");
    }
  }

  public static void requireRoot() {
    requireThat("root".equals(System.getProperty("user.name")), "this test needs root");
  }

  public static void requireThat(boolean present, String otherwise) {
    if (Boolean.parseBoolean(System.getenv("CI"))) {
      assertTrue(present, otherwise);
    }
    assumeTrue(present, otherwise);
  }
}
