package frond.plan.file;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import frond.plan.Plan;
import frond.topologies.formats.JsonCursor;
import frond.topologies.support.FileErrors;
import frond.topologies.support.WholeFile;
import frond.topologies.text.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Optional;

/** Saves and opens plans. Both stream, so a plan file has no limit on its size. */
public final class PlanFile {
  static final int FORMAT = 2;

  private PlanFile() {}

  /** Opens the same bytes afresh each time. */
  @FunctionalInterface
  private interface Bytes {
    InputStream open() throws IOException;
  }

  /** Writes the file whole or not at all, with a line for each node, link and entry. */
  public static void write(Plan plan, Path file) {
    WholeFile.writeText(file, out -> write(plan, generator(out).setPrettyPrinter(new Layout())));
  }

  /** Writes the plan as one line. */
  public static void writeLine(Plan plan, Writer out) throws IOException {
    write(plan, generator(out));
  }

  private static JsonGenerator generator(Writer out) throws IOException {
    JsonFactory factory =
        JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();
    return new JsonMapper(factory).createGenerator(out);
  }

  private static void write(Plan plan, JsonGenerator generator) throws IOException {
    try (JsonGenerator json = generator) {
      new PlanWriter(plan, json).write();
      json.writeRaw('\n');
    }
  }

  /** The plan in a regular file; empty if the file is something else, such as a topology. */
  public static Optional<Plan> read(Path file) {
    return read(file.toString(), () -> Source.open(file));
  }

  /** The same for content that is already in memory. */
  public static Optional<Plan> read(Source source) {
    return read(source.name(), source::stream);
  }

  // Tools such as jq reorder members, and tables mean nothing without the network: so two passes.
  private static Optional<Plan> read(String name, Bytes bytes) {
    try {
      Preamble preamble = new Preamble(name);
      if (!preamble.read(bytes.open())) {
        return Optional.empty();
      }
      PlanReader reader = new PlanReader(preamble.topology());
      JsonCursor.readStream(bytes.open(), name, reader::read);
      return Optional.of(reader.plan());
    } catch (IOException e) {
      throw FileErrors.reading(name, e);
    }
  }
}
