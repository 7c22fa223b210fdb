package frond.cli.web;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.cfg.MutableConfigOverride;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import frond.cli.console.Text;
import frond.cli.web.data.CurvesData;
import frond.emulator.sweep.Curve;
import frond.emulator.sweep.SweepFiles;
import frond.emulator.sweep.SweepRun;
import frond.topologies.support.BadInputException;
import frond.topologies.support.FileErrors;
import frond.topologies.text.Source;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Gathers what {@code compare} and {@code sweep} have saved. */
final class ResultFiles {
  private static final int HEAD_BYTES = 4096;
  private static final Pattern COMPARISON = members("(?:input|meanStretch)", "schemes");
  private static final Pattern SWEEP = members("sweep", "classRule");
  private static final Pattern SUMMARY = members("classRule", "peakAcceptedLoad");
  private static final Pattern CSV =
      Pattern.compile(
          "^(?=.*\\bscheme\\b)(?=.*\\b(meanStretch|acceptedLoad)\\b)\\W?\"?\\w+\"?[,;\t]");
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          // A number or a record may be null, as what an older release did not write is.
          .withConfigOverride(String.class, ResultFiles::required)
          .withConfigOverride(List.class, ResultFiles::required)
          .withConfigOverride(Map.class, ResultFiles::required)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .build();

  /** The runs of one sweep, which may come from several shards. */
  private record Gathered(Set<String> files, SortedMap<Integer, SweepRun> runs) {}

  private final List<ComparisonData.Line> compared = new ArrayList<>();
  private final Map<String, Gathered> sweeps = new LinkedHashMap<>();
  private final List<CurvesData> summaries = new ArrayList<>();

  private static void required(MutableConfigOverride type) {
    type.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL));
  }

  private static Pattern members(String one, String other) {
    return Pattern.compile("(?s)^\\W*\\{(?=.*\"%s\"\\s*:)(?=.*\"%s\"\\s*:)".formatted(one, other));
  }

  /** Takes in a file of results, and says whether the input was one. */
  boolean add(String input) {
    if (!new File(input).isFile()) {
      return false;
    }
    Path file = Path.of(input);
    String head = head(file);
    if (COMPARISON.matcher(head).find()) {
      addComparison(Source.of(file));
    } else if (SWEEP.matcher(head).find()) {
      addSweep(Source.of(file));
    } else if (SUMMARY.matcher(head).find()) {
      Source source = Source.of(file);
      summaries.add(new CurvesData(source.stem(), values(source, Curve.class), List.of()));
    } else if (CSV.matcher(head).find()) {
      throw BadInputException.in(
          input, "these results are CSV; a report reads those of compare --json and sweep -o");
    } else {
      return false;
    }
    return true;
  }

  /** A plan file may be far larger than a {@link Source}, so only its beginning is read. */
  private static String head(Path file) {
    try (InputStream in = Source.open(file)) {
      return Source.of(file.toString(), in.readNBytes(HEAD_BYTES)).head();
    } catch (IOException e) {
      throw FileErrors.reading(file, e);
    }
  }

  void addComparison(Source source) {
    compared.addAll(values(source, ComparisonData.Line.class));
  }

  private void addSweep(Source source) {
    for (SweepRun run : SweepFiles.read(source)) {
      Gathered sweep =
          sweeps.computeIfAbsent(
              run.sweep(), first -> new Gathered(new LinkedHashSet<>(), new TreeMap<>()));
      sweep.files().add(source.stem());
      sweep.runs().put(run.run(), run);
    }
  }

  private static String cause(JacksonException error) {
    if (!(error instanceof MismatchedInputException wrong)) {
      return "this is not JSON, or it is cut off";
    }
    String member =
        wrong.getPath().stream()
            .map(JsonMappingException.Reference::getFieldName)
            .filter(Objects::nonNull)
            .reduce((outer, inner) -> inner)
            .map(Source::quote)
            .orElse("a result");
    return member + " is missing, or not as frond writes it";
  }

  private static <T> List<T> values(Source source, Class<T> type) {
    try (MappingIterator<T> values = MAPPER.readerFor(type).readValues(source.text())) {

      return values.readAll();
    } catch (JacksonException e) {
      long line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
      throw BadInputException.at(source.name(), line, cause(e));
    } catch (IOException e) {
      throw FileErrors.reading(source.name(), e);
    }
  }

  List<ComparisonData.Line> compared() {
    return compared;
  }

  List<CurvesData> sweeps() {
    List<CurvesData> all = new ArrayList<>();
    for (Gathered sweep : sweeps.values()) {
      List<SweepRun> runs = List.copyOf(sweep.runs().values());
      int expected = runs.get(0).runs();
      List<String> missing =
          runs.size() == expected
              ? List.of()
              : List.of(
                  "These are only %s of the sweep's %s."
                      .formatted(Text.count(runs.size()), Text.count(expected, "run")));
      all.add(
          new CurvesData(String.join(", ", sweep.files()), Curve.of(runs), List.of())
              .warnedOf(missing));
    }
    all.addAll(summaries);
    return all;
  }
}
