package frond.plan.file;

import frond.topologies.formats.JsonCursor;
import frond.topologies.formats.TopologyJson;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The first pass over a file: whether it is a plan, of which format, and for which network. */
final class Preamble {
  private final String source;
  private boolean isPlan;
  private int format;
  private @Nullable BadInputException badFormat;
  private @Nullable Topology topology;

  Preamble(String source) {
    this.source = source;
  }

  /** Whether the bytes are a plan. Faults in anything else are left to that format's reader. */
  boolean read(InputStream in) {
    try {
      JsonCursor.readStream(in, source, json -> json.members("a plan", key -> member(key, json)));
    } catch (BadInputException e) {
      if (isPlan) {
        requireKnownFormat();
        throw e;
      }
    }
    return isPlan;
  }

  private void member(String key, JsonCursor json) throws IOException {
    isPlan |= key.equals("tables") || key.equals("scheme");
    switch (key) {
      case "format" -> readFormat(json);
      case "topology" -> topology = TopologyJson.read(json);
      default -> json.skip();
    }
  }

  /** A fault here waits, or a plan would pass for a bare topology and be routed anew. */
  private void readFormat(JsonCursor json) throws IOException {
    try {
      format = json.wholeNumber("format", 1, Integer.MAX_VALUE);
    } catch (BadInputException e) {
      badFormat = e;
      json.skip();
    }
  }

  Topology topology() {
    requireKnownFormat();
    if (format == 0 || topology == null) {
      String missing = format == 0 ? "format" : "topology";
      throw BadInputException.in(source, "the plan has no '" + missing + "'");
    }
    return topology;
  }

  private void requireKnownFormat() {
    if (badFormat != null) {
      throw badFormat;
    }
    if (format > PlanFile.FORMAT) {
      throw BadInputException.in(
          source,
          "a plan of format %d needs a newer frond; this one reads up to format %d"
              .formatted(format, PlanFile.FORMAT));
    }
  }
}
