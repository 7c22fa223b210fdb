package frond.protocols.check;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import frond.protocols.runtime.Conditions;
import frond.protocols.runtime.Step;
import frond.topologies.support.BadInputException;
import frond.topologies.support.WholeFile;
import frond.topologies.text.Source;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * A run saved so that it can be taken again, step for step.
 *
 * @param hosts how many were put on every switch of the input
 * @param options the algorithm's own, by name
 * @param seed what the workload was made from
 */
public record TraceFile(
    int format,
    String algorithm,
    String input,
    boolean directed,
    int hosts,
    Map<String, String> options,
    long seed,
    Conditions conditions,
    List<Step> steps) {
  public static final int FORMAT = 1;

  public TraceFile {
    Objects.requireNonNull(algorithm);
    Objects.requireNonNull(input);
    Objects.requireNonNull(conditions);
    options = Collections.unmodifiableMap(new TreeMap<>(options));
    steps = steps.stream().map(Step::unexplained).toList();
  }

  public static TraceFile read(Path file) {
    String text = Source.of(file).text();
    JsonMapper mapper = new JsonMapper();
    try {
      JsonNode format = mapper.readTree(text).path("format");
      if (format.asInt() != FORMAT) {
        throw BadInputException.in(file, "not a trace of format 1, as 'run --trace' writes");
      }
      return mapper.readValue(text, TraceFile.class);
    } catch (JsonProcessingException e) {
      JsonLocation place = Objects.requireNonNullElse(e.getLocation(), JsonLocation.NA);
      throw BadInputException.at(
          file, Math.max(1, place.getLineNr()), "not a trace as 'run --trace' writes, or cut off");
    }
  }

  public void write(Path file) {
    WholeFile.write(
        file, out -> new JsonMapper().writerWithDefaultPrettyPrinter().writeValue(out, this));
  }
}
