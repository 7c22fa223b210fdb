package frond.cli.plan;

import static frond.cli.Run.frond;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.plan.file.PlanFile;
import frond.topologies.testing.SharedData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plans that release 0.1.0 wrote, at format 1. */
class StoredPlansTest {
  @TempDir Path folder;

  @Test
  void giveTheSameRoutesClassesAndVerdictsAlsoOnceSavedAgain() throws Exception {
    Path stored = SharedData.path("stored-5e2a72e");
    List<String> rows = Files.readAllLines(stored.resolve("expected.tsv"));
    assertThat(rows).hasSizeGreaterThan(1);
    for (String row : rows.subList(1, rows.size())) {
      String[] cells = row.split("\t", -1);
      Path again = folder.resolve(cells[0]);
      PlanFile.write(PlanFile.read(stored.resolve(cells[0])).orElseThrow(), again);
      for (Path plan : List.of(stored.resolve(cells[0]), again)) {
        assertThat(digestOfRoutes(plan)).as("%s", plan).isEqualTo(cells[1]);
        assertThat(frond("verify", plan, "--json").json().get("deadlockFree").asText())
            .isEqualTo(cells[2]);
      }
    }
  }

  /** As Python's json.dumps writes the sorted lists; names sort as their paths do. */
  private static String digestOfRoutes(Path plan) throws NoSuchAlgorithmException {

    Function<JsonNode, String[]> path =
        trace -> trace.get("path").valueStream().map(JsonNode::asText).toArray(String[]::new);
    Function<JsonNode, String> list =
        items ->
            items.valueStream().map(JsonNode::toString).collect(Collectors.joining(", ", "[", "]"));
    String text =
        frond("trace", plan, "--all", "--json").jsonLines().stream()
            .sorted(Comparator.comparing(path, Arrays::compare))
            .map(
                trace ->
                    Stream.of("path", "ports", "classes")
                        .map(trace::get)
                        .map(list)
                        .collect(Collectors.joining(", ", "[", "]")))
            .collect(Collectors.joining(", ", "[", "]"));
    return HexFormat.of()
        .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, 8);
  }

  @Test
  void areRepairedWithinTheClassesThatTheyHave() {
    Path plan = SharedData.path("stored-5e2a72e/one-class.plan.json");
    assertThat(frond("verify", plan, "--failures", 1, "--json").json().get("failures"))
        .isNotEmpty()
        .allMatch(failure -> failure.get("classes").asInt() == 1);
  }
}
