package frond.cli.verify;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.cli.verify.CheckedFailures.FailureJson;
import frond.cli.verify.CheckedFailures.RepairJson;
import frond.topologies.model.CutOff;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The JSON of a check's shards, joined into what one process would have printed. */
final class MergedShards {
  private static final JsonMapper MAPPER =
      JsonMapper.builder().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).build();
  private static final String COVERAGE = "failureCheck";

  private final ObjectNode whole;
  private final Coverage coverage;
  private final SortedMap<Integer, JsonNode> cases = new TreeMap<>();

  /** Refuses files of different checks, and files that leave cases out. */
  MergedShards(List<Path> files) {
    whole = read(files.get(0));
    try {
      coverage = MAPPER.treeToValue(whole.get(COVERAGE), Coverage.class);
    } catch (JsonProcessingException e) {
      throw notAShard(files.get(0));
    }
    for (int at = 0; at < files.size(); at++) {
      add(files.get(at), at == 0 ? whole : read(files.get(at)));
    }
    if (cases.size() < coverage.cases()) {
      int first =
          IntStream.range(0, coverage.cases())
              .filter(n -> !cases.containsKey(n))
              .min()
              .orElseThrow();
      throw new BadInputException(
          "%,d of the check's %,d cases are missing, starting with %d; finish or add their shards"
              .formatted(coverage.cases() - cases.size(), coverage.cases(), first));
    }
    whole.set(COVERAGE, MAPPER.valueToTree(coverage.whole()));
    whole.putArray("failures").addAll(cases.values());
  }

  private static ObjectNode read(Path file) {
    try {
      if (MAPPER.readTree(Source.of(file).text()) instanceof ObjectNode shard
          && shard.path(COVERAGE).path("fingerprint").isTextual()
          && shard.path(COVERAGE).path("parts").isTextual()
          && shard.path(COVERAGE).path("leftOut").isArray()
          && shard.path("failures").isArray()) {
        return shard;
      }
    } catch (JsonProcessingException e) {
      throw notAShard(file);
    }
    throw notAShard(file);
  }

  private static BadInputException notAShard(Path file) {
    return BadInputException.in(
        file, "not the output of verify --shard with --json, or one that is cut off");
  }

  private void add(Path file, ObjectNode shard) {
    if (!shard.get(COVERAGE).get("fingerprint").asText().equals(coverage.fingerprint())) {
      throw BadInputException.in(
          file, "it is a shard of another check, with other input or options");
    }
    for (JsonNode each : shard.get("failures")) {
      int number = each.path("number").asInt(-1);
      if (number < 0
          || number >= coverage.cases()
          || !(each.has("link") || each.has("links") || each.has("switches"))) {
        throw notAShard(file);
      }
      JsonNode kept = cases.putIfAbsent(number, each);
      if (kept != null && !kept.equals(each)) {
        throw BadInputException.in(file, "case " + number + " has two different results");
      }
    }
    whole.put("passed", passed() && shard.path("passed").asBoolean());
  }

  boolean passed() {
    return whole.path("passed").asBoolean();
  }

  void print(Console console) {
    if (console.wantsJson()) {
      console.printJson(whole);
      return;
    }
    console.println("With all links up: " + verdict(whole));
    if (whole.has("backups")) {
      console.println("On its backups: " + verdict(whole.get("backups")));
    }
    long cutOff = whole.path("cutOffPairs").asLong();
    if (cutOff > 0) {
      console.println(
          "Left out: %s that no route joins.".formatted(Text.count(cutOff, "ordered pair")));
    }
    new FailuresText(
            coverage.whole(), cases.values().stream().map(MergedShards::summary).toList(), cutOff)
        .print(console, () -> console.println("--json gives the evidence."));
  }

  private static String verdict(JsonNode verdicts) {
    return "%s, and deadlock is %s."
        .formatted(
            verdicts.path("delivers").asBoolean() ? "every packet arrives" : "delivery FAILS",
            verdicts.path("deadlockFree").asBoolean() ? "impossible" : "POSSIBLE");
  }

  /** As much of a case as the text shows. */
  private static FailureJson summary(JsonNode each) {
    return new FailureJson(
        names(each.get("link")),
        each.has("links") ? List.of(ends(each, 0), ends(each, 1)) : null,
        names(each.get("switches")),
        each.path("number").asInt(),
        each.path("passed").asBoolean(),
        each.path("refusal").textValue(),
        each.has("refusal")
            ? null
            : new RepairJson(
                each.path("delivers").asBoolean(),
                each.path("deadlockFree").asBoolean(),
                each.path("changeoverDeadlockFree").asBoolean(),
                each.path("classes").asInt(),
                each.path("undeliveredPairs").asLong(),
                each.path("cutOffPairs").asLong(),
                CutOff.NONE,
                List.of(),
                List.of()));
  }

  private static List<String> ends(JsonNode each, int link) {
    JsonNode ends = each.path("links").path(link);
    return List.of(ends.path(0).asText(), ends.path(1).asText());
  }

  private static @Nullable List<String> names(@Nullable JsonNode array) {
    return array == null
        ? null
        : IntStream.range(0, array.size()).mapToObj(at -> array.path(at).asText()).toList();
  }
}
