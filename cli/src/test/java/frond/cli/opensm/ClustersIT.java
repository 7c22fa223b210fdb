package frond.cli.opensm;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Exports against the loads that OpenSM's engines gave on the same fabrics. */
class ClustersIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void noEngineWithAsManyLanesDoesBetter(int lanes) throws IOException {
    Path table = SharedData.path("clusters/opensm.tsv");
    Map<String, List<String[]>> engines =
        Files.readAllLines(table).stream()
            .skip(1)
            .map(row -> row.split("\t"))
            .filter(row -> Integer.parseInt(row[2]) <= lanes)
            .collect(Collectors.groupingBy(row -> row[0]));
    assertThat(engines).isNotEmpty();
    engines.forEach(
        (fabric, rows) -> {
          JsonNode ours = export(table.resolveSibling(fabric + ".txt"), lanes);
          for (String[] row : rows) {
            assertThat(ours.get("busiestLink").asInt())
                .as("%s against %s", fabric, row[1])
                .isLessThanOrEqualTo(Integer.parseInt(row[3]));
            assertThat(ours.get("worstShift").asInt())
                .as("%s against %s", fabric, row[1])
                .isLessThanOrEqualTo(Integer.parseInt(row[4]));
          }
        });
  }

  private JsonNode export(Path fabric, int lanes) {
    Path tables = folder.resolve("lfts");
    Path policy = folder.resolve("qos");
    return frond(
            "export-opensm",
            fabric,
            "-o",
            tables,
            "--max-classes",
            lanes,
            "--policy",
            policy,
            "--json")
        .exits(0)
        .json();
  }
}
