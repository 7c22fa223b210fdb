package frond.controller.floodlight;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;

/** The Floodlight that FLOODLIGHT_JAR names. No repository has one, so CI too may lack it. */
final class RealFloodlight {
  private RealFloodlight() {}

  static Path jar() {
    String jar = System.getenv("FLOODLIGHT_JAR");
    assumeTrue(jar != null, "FLOODLIGHT_JAR is not set");
    return Path.of(jar);
  }
}
