package frond.cli.opensm;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.testing.SharedData;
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
  void aTopologyWithoutAddressesIsRefused() {
    frond("export-opensm", "ring:5", "-o", folder.resolve("x"))
        .isRefused("no GUID", "ibnetdiscover");
  }
}
