package frond.cli.plan;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --protect links} through the commands. */
class ProtectTest {
  @TempDir Path folder;

  private Path saved(Object network, Object buffers) {
    Path file = folder.resolve("plan.json");
    frond(
            "route",
            network,
            "--scheme",
            "compact",
            "--protect",
            "links",
            "--buffers",
            buffers,
            "-o",
            file)
        .exits(0);
    return file;
  }

  @Test
  void savedPlanKeepsItsBackupsAndTheirTurns() {
    Path file = saved("ring:5", "node");

    JsonNode plan = frond("route", file, "--json").exits(0).json();

    assertThat(plan.at("/backups/turns")).isNotEmpty();
    assertThat(plan)
        .isEqualTo(
            frond(
                    "route",
                    "ring:5",
                    "--scheme",
                    "compact",
                    "--protect",
                    "links",
                    "--buffers",
                    "node",
                    "--json")
                .json());
    assertThat(frond("route", file, "--protect", "none", "--json").json().has("backups")).isFalse();
  }

  @Test
  void backupsWithoutALaneAreRefused() throws IOException {
    Path file = saved("ring:4", "link");
    Files.writeString(
        file, Files.readString(file).replaceFirst("\"lanes\": *\\[[^]]*]", "\"lanes\": []"));

    frond("verify", file).isRefused("in backups, stage 0 has no lane");
  }

  @Test
  void traceShowsTheDetourOrTheLoss() {
    JsonNode trace =
        frond("trace", "ring:5", 0, 2, "--down", 1, 2, "--protect", "links", "--json")
            .exits(0)
            .json();

    assertThat(trace.get("path")).map(JsonNode::asInt).containsExactly(0, 1, 0, 4, 3, 2);
    assertThat(trace.get("divertedAt").asText()).isEqualTo("1");
    assertThat(frond("trace", "ring:5", 0, 2, "--down", 1, 2).exits(1).out()).contains("LOST");
    assertThat(
            frond("trace", "ring:5", "--all", "--down", 1, 2, "--protect", "links", "--json")
                .exits(0)
                .jsonLines())
        .hasSize(20);
    frond("trace", "ring:5", 0, 2, "--down", 0, 2).isRefused("no link is up between '0' and '2'");
  }

  @Test
  void verifyFindsTheCycleThatOnlyBackupsClose() {
    JsonNode bare =
        frond(
                "verify",
                "mesh:3x3",
                "--scheme",
                "compact",
                "--protect",
                "links",
                "--classes",
                "none",
                "--json")
            .exits(1)
            .json();
    JsonNode cured =
        frond("verify", "mesh:3x3", "--scheme", "compact", "--protect", "links", "--json")
            .exits(0)
            .json();

    assertThat(bare.get("deadlockFree").asBoolean()).isTrue();
    assertThat(bare.at("/backups/deadlockFree").asBoolean()).isFalse();
    assertThat(bare.at("/backups/cycle").findValuesAsText("plan")).contains("backup");
    assertThat(cured.get("classes").asInt()).isEqualTo(2);
  }

  @Test
  void backupsOfAPlanThatCanDeadlockAreNotCalledSafe() {
    JsonNode verdict =
        frond("verify", "ring:9", "--protect", "links", "--classes", "none", "--json")
            .exits(1)
            .json();

    assertThat(verdict.at("/backups/deadlockFree").asBoolean()).isFalse();
  }

  @Test
  void importedTablesGetBackupsAndAClassForThem() throws IOException {
    StringBuilder rows = new StringBuilder("node,destination,next\n");
    for (JsonNode trace :
        frond("trace", "mesh:3x3", "--scheme", "compact", "--all", "--json").jsonLines()) {
      rows.append(
          "%s,%s,%s%n"
              .formatted(
                  trace.get("from").asText(),
                  trace.get("to").asText(),
                  trace.at("/path/1").asText()));
    }
    Path tables = Files.writeString(folder.resolve("tables.csv"), rows);

    JsonNode verdict =
        frond("verify", "mesh:3x3", "--tables", tables, "--protect", "links", "--json")
            .exits(0)
            .json();

    assertThat(verdict.at("/backups/addedClasses").asInt()).isEqualTo(1);
  }

  @Test
  void switchesGetTheBackupsAsFastFailoverGroups() {
    assertThat(frond("export-flows", "ring:5", "--protect", "links", "--node", "0").exits(0).out())
        .contains("type=fast_failover", "IN_PORT");
  }

  @Test
  void compareCountsTheBackups() {
    JsonNode bare =
        frond("compare", "ring:6", "--scheme", "compact", "--json").json().at("/schemes/0");
    JsonNode row =
        frond("compare", "ring:6", "--scheme", "compact", "--protect", "links", "--json")
            .json()
            .at("/schemes/0");

    assertThat(bare.has("backups")).isFalse();
    assertThat(row.at("/backups/entries").asInt()).isEqualTo(12);
    assertThat(row.get("rules").asInt()).isGreaterThanOrEqualTo(bare.get("rules").asInt() + 12);
    assertThat(row.get("classes").asInt())
        .isEqualTo(bare.get("classes").asInt() + row.at("/backups/addedClasses").asInt());
  }
}
