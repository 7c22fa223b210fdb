package frond.cli.opensm;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportOpenSmCommandTest {
  private static final Path RING = SharedData.root().resolve("examples/opensm");
  private static final Path FABRIC = RING.resolve("ring5.ibnetdiscover");

  @TempDir Path folder;

  @Test
  void exportedTablesCureALoop() {
    Path tables = folder.resolve("frond.lfts");
    frond("verify", FABRIC, "--tables", RING.resolve("ring5.fdbs")).exits(1);
    assertThat(
            frond("export-opensm", FABRIC, "-o", tables, "--json")
                .exits(0)
                .json()
                .get("lids")
                .asInt())
        .isEqualTo(10);
    frond("verify", FABRIC, "--tables", tables).exits(0);
  }

  @Test
  void aPlanThatNeedsTwoClassesIsNotWritten() {
    Path plan = folder.resolve("plan.json");
    Path tables = folder.resolve("frond.lfts");
    frond("route", FABRIC, "-o", plan).exits(0);
    assertThat(frond("export-opensm", plan, "-o", tables).exits(1).err())
        .contains("credit loop", "--max-classes 1");
    assertThat(tables).doesNotExist();
    frond("export-opensm", plan, "-o", tables, "--max-classes", 1).exits(0);
  }

  @Test
  void theCommandNamesEveryFileThatTheProofNeeds() {
    Path tables = folder.resolve("frond.lfts");
    Path policy = folder.resolve("my qos");
    assertThat(
            frond("export-opensm", FABRIC, "-o", tables, "--max-classes", 2, "--policy", policy)
                .exits(0)
                .out())
        .contains(
            "Busiest link: 3 routes",
            "no credit loop on 2 lanes",
            "this wiring only",
            "opensm -R file,no_fallback -U %s -M %s.hops -Q -Y '%s'"
                .formatted(tables, tables, policy));
    assertThat(policy).content().containsOnlyOnce("destination:").contains("sl: 1");
    assertThat(folder.resolve("frond.lfts.hops")).isNotEmptyFile();
  }

  @Test
  void withoutAPolicyThereIsOneLane() {
    Path tables = folder.resolve("frond.lfts");
    assertThat(frond("export-opensm", FABRIC, "-o", tables, "--max-classes", 2).exits(0).err())
        .contains("--policy");
    frond("verify", FABRIC, "--tables", tables).exits(0);
  }

  @Test
  void theHopsNeverReplaceAnInput() throws IOException {
    Path fabric = Files.copy(FABRIC, folder.resolve("x.hops"));
    frond("export-opensm", fabric, "-o", folder.resolve("x")).isRefused("input", "--hops");
  }

  @Test
  void aTopologyWithoutAddressesIsRefused() {
    frond("export-opensm", "ring:5", "-o", folder.resolve("x"))
        .isRefused("no GUID", "ibnetdiscover");
  }
}
