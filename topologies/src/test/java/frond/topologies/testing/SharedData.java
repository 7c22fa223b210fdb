package frond.topologies.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Public test files, which are kept beside the checkout and not in it. */
public final class SharedData {
  private SharedData() {}

  /** The checkout's top folder. */
  public static Path root() {
    return Path.of(System.getProperty("frond.root"));
  }

  /** A file or folder of the data set; skips the calling test where it is absent. */
  public static Path path(String relative) {
    Path path = root().resolve("../shared/data").resolve(relative).normalize();
    assumeTrue(Files.exists(path), () -> "public test data is absent: " + path);
    return path;
  }
}
