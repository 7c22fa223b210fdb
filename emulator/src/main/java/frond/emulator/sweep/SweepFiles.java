package frond.emulator.sweep;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.emulator.result.Summary;
import frond.topologies.model.CutOff;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Files of finished runs, one line of JSON for each. */
public final class SweepFiles {
  private static final JsonMapper MAPPER = new JsonMapper();
  private static final int MISSING_RUNS_NAMED = 5;

  /** Those that release 0.1.0 did not write. */
  private static final List<String> LATER_FIELDS =
      List.of("cutOffPairs", "cutOff", "reordered", "completionTime");

  private static final List<String> FIELDS =
      Stream.of(SweepRun.class, Summary.class)
          .flatMap(type -> Stream.of(type.getRecordComponents()))
          .filter(component -> component.getType() != Summary.class)
          .map(RecordComponent::getName)
          .filter(name -> !LATER_FIELDS.contains(name))
          .toList();

  private SweepFiles() {}

  static String line(SweepRun run) {
    try {
      return MAPPER.writeValueAsString(run) + "\n";
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The run, with the pairs that it leaves out, which its release did not count. */
  static SweepRun withCutOff(SweepRun run, CutOff cutOff) {
    ObjectNode tree = MAPPER.valueToTree(run);
    tree.put("cutOffPairs", cutOff.pairs()).set("cutOff", MAPPER.valueToTree(cutOff));
    return MAPPER.convertValue(tree, SweepRun.class);
  }

  /** The run, with what its release did not write taken from another copy of it. */
  private static SweepRun filledFrom(SweepRun run, SweepRun copy) {
    ObjectNode tree = MAPPER.valueToTree(run);
    ObjectNode other = MAPPER.valueToTree(copy);
    LATER_FIELDS.stream()
        .filter(name -> !tree.hasNonNull(name))
        .forEach(name -> tree.set(name, other.get(name)));
    return MAPPER.convertValue(tree, SweepRun.class);
  }

  /** The runs in a file, in its order. */
  public static List<SweepRun> read(Source source) {
    List<SweepRun> runs = new ArrayList<>();
    source.forEachLine(
        (place, line) -> {
          if (!line.isEmpty()) {
            runs.add(parse(place, line));
          }
        });
    return runs;
  }

  private static SweepRun parse(Place place, String line) {
    try {
      JsonNode tree = MAPPER.readTree(line);
      if (tree.path("format").asInt() == SweepRun.FORMAT && FIELDS.stream().allMatch(tree::has)) {
        SweepRun run = MAPPER.treeToValue(tree, SweepRun.class);
        if (0 <= run.run() && run.run() < run.runs() && run.runs() <= Sweep.MOST_RUNS) {
          return run;
        }
      }
    } catch (JsonProcessingException e) {
      throw place.bad("not a sweep's run, or one that is cut off: " + e.getOriginalMessage());
    }
    throw place.bad("not a sweep's run in format 1");
  }

  /** All the runs of one sweep, in order, from the files of its shards. */
  public static List<SweepRun> merge(List<Source> files) {
    SortedMap<Integer, SweepRun> byNumber = new TreeMap<>();
    for (Source file : files) {
      for (SweepRun run : read(file)) {
        SweepRun first = byNumber.isEmpty() ? run : byNumber.get(byNumber.firstKey());
        if (first == null || !first.sweep().equals(run.sweep())) {
          throw BadInputException.in(
              file.name(), "it has runs of another sweep, with other input or options");
        }
        SweepRun kept = byNumber.merge(run.run(), run, SweepFiles::filledFrom);
        if (!kept.equals(run) && !kept.equals(filledFrom(run, kept))) {
          throw BadInputException.in(
              file.name(), "run " + run.run() + " has two different results");
        }
      }
    }
    List<SweepRun> runs = List.copyOf(byNumber.values());
    if (runs.isEmpty()) {
      throw new BadInputException("the files to merge hold no run");
    }
    int expected = runs.get(0).runs();
    if (runs.size() < expected) {
      String some =
          IntStream.range(0, expected)
              .filter(number -> !byNumber.containsKey(number))
              .limit(MISSING_RUNS_NAMED)
              .mapToObj(String::valueOf)
              .collect(Collectors.joining(", "));
      throw new BadInputException(
          "%d of the sweep's %d runs are missing, starting with %s; finish or add their shards"
              .formatted(expected - runs.size(), expected, some));
    }
    return runs;
  }
}
