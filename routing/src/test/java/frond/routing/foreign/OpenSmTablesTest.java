package frond.routing.foreign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.plan.Routes;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.foreign.opensm.LftExport;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.testing.Reading;
import frond.topologies.testing.SharedData;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenSmTablesTest {
  private static final String FDBS =
      """
      dump_ucast_routes: Switch 0x00000000000000a0
      LID    : Port : Hops : Optimal
      0x0008 : 001  : 01   : yes
      0x0010 : 012  : 02   : yes
      osm_ucast_mgr_dump_ucast_routes: Switch 0x00000000000000b0
      LID    : Port : Hops : Optimal
      0x0008 : 021  : HOPS UNKNOWN
      0x0010 : 001  : 01   : yes
      """;
  private static final String LFTS =
      """
      Unicast lids [0-16] of switch Lid 1 guid 0x00000000000000a0 ('left'):
      0x0008 011 # Channel Adapter portguid 0x00000000000000d1: 'd'
      0x0010 001 # Channel Adapter portguid 0x00000000000000c1: 'c'
      16 lids dumped
      Unicast lids [0-16] of switch Lid 2 guid 0x00000000000000b0 ('right'):
      0x0008 001 # Channel Adapter portguid 0x00000000000000d1: 'd'
      0x0010 022 # Channel Adapter portguid 0x00000000000000c1: 'c'
      16 lids dumped
      """;

  @TempDir Path folder;

  @Test
  void everyVerdictOfIbdmchkIsMatchedFromEveryPairOfFiles() throws IOException {
    Path root = SharedData.path("opensm");
    List<String> rows = Files.readAllLines(root.resolve("verdicts.tsv"));
    assertThat(rows).hasSizeGreaterThan(1);
    for (String row : rows.subList(1, rows.size())) {
      Path files = root.resolve(row.substring(0, row.indexOf('\t')));
      for (String fabric : List.of("ibnetdiscover.txt", "opensm-subnet.lst")) {
        Topology topology = Topologies.get(files.resolve(fabric).toString());
        for (String tables : List.of("opensm-lfts.dump", "opensm.fdbs", "dump_fts.txt")) {
          Imports imported = Imports.of(files.resolve(tables), topology);
          Verification found = Verifier.verify(imported.plan(), Progress.NONE);
          String which = row + " " + fabric + " " + tables;
          assertThat(found.deadlockFree()).as(which).isEqualTo(row.endsWith("no"));
          // These dumps lack the highest LID, a host's, so the other 31 hosts have no route to it.
          boolean lacksLid = row.startsWith("random32") && tables.equals("dump_fts.txt");
          assertThat(found.delivery().undelivered()).as(which).isEqualTo(lacksLid ? 31 : 0);
          assertThat(imported.notes()).as(which).hasSize(lacksLid ? 1 : 0);
        }
      }
    }
  }

  @Test
  void portsAreDecimalAndTellParallelCablesApart() {
    Imports imported = read(FDBS);
    assertThat(imported.path("c", "d")).isEqualTo("c left:12 right:1 DELIVERED");
    assertThat(imported.path("d", "c")).isEqualTo("d right:21 left:1 DELIVERED");
    assertThat(read("\uFEFF" + FDBS.replace("\n", "\r\n").strip()).path("c", "d"))
        .isEqualTo(imported.path("c", "d"));
  }

  @Test
  void theDumpsGuidsOutrankTheFabricsLids() {
    assertThat(read(LFTS).path("c", "d")).isEqualTo("c left:11 right:1 DELIVERED");
  }

  @Test
  void missingRoutesAndLoopsAreKeptForTheVerifier() {
    assertThat(read(FDBS.replace("012  : 02   : yes", "UNREACHABLE")).path("c", "d"))
        .isEqualTo("c NO_ROUTE");
    assertThat(read(FDBS.replace("012", "030")).path("c", "d")).isEqualTo("c NO_ROUTE");
    assertThat(read(FDBS.replace("0x0010 : 001", "0x0010 : 021")).path("c", "d"))
        .isEqualTo("c left:12 right:21 LOOP");
    Imports half = read(LFTS.substring(0, LFTS.lastIndexOf("Unicast")));
    assertThat(half.path("c", "d")).isEqualTo("c left:11 NO_ROUTE");
    assertThat(half.notes()).singleElement().asString().contains("without a table", "'right'");
  }

  @Test
  void eachFurtherLidIsCheckedEvenWhereNoFileStatesTheLmc() {
    String tables = FDBS.replace("0x0010 : 012", "0x0011 : 011\n0x0010 : 012") + "0x0011 : 001\n";
    assertThat(read(tables).path("c", "d")).isEqualTo("c left:12 right:1 DELIVERED");
    assertThat(read(tables).path("c", "d+1")).isEqualTo("c left:11 right:1 DELIVERED");
    Topology stated = Reading.read(SmallFabric.TEXT.replace("lid 16 lmc 0", "lid 16 lmc 1"));
    assertThat(Imports.of(folder, FDBS, stated).path("c", "d+1")).isEqualTo("c NO_ROUTE");
  }

  @Test
  void eachPortOfAnAdapterIsADestination() {
    Topology twoPorts =
        Reading.read(SmallFabric.TEXT + "[2](d2) \"S-00000000000000a0\"[2] # lid 4 lmc 0\n");
    Imports imported =
        Imports.of(folder, FDBS.replace("0x0008 : 001", "0x0004 : 002\n0x0008 : 001"), twoPorts);
    assertThat(imported.path("c", "d/1")).isEqualTo("c left:12 right:1 DELIVERED");
    assertThat(imported.path("c", "d/2")).isEqualTo("c left:2 DELIVERED");
    assertThat(imported.path("d/1", "d/2")).isEqualTo("d/1 NO_ROUTE");
  }

  @Test
  void aDumpLongerThanTheReadBufferKeepsItsLineNumbers() {
    String padding = "# nothing but a comment\n".repeat(30_000);
    assertRefused(FDBS + padding + "0x0010 : nonsense\n", "line 30009: expected a LID and a port");
  }

  @Test
  void faultsAreBlamedOnTheirLine() {
    assertRefused(LFTS.substring(0, LFTS.indexOf("22 #")), "line 7: the file ends inside");
    assertRefused(FDBS.substring(0, FDBS.indexOf("0x0010")), "line 3: the file ends inside");
    assertRefused(
        FDBS.replace("00b0", "00e0"), "line 5: the fabric f has no switch 0x00000000000000e0");
    assertRefused(FDBS + FDBS, "line 9: a second table");
    assertRefused(FDBS.replace("012", "999"), "line 4: expected a LID and a port");
    assertRefused(FDBS + "x".repeat(1_000_000), "line is too long");

    assertThatThrownBy(() -> Imports.of(folder, FDBS, Topologies.get("ring:4")))
        .hasMessageContaining("gives no GUID");
  }

  @Test
  void exportedTablesReadBackTheSame() throws IOException {
    Path files = SharedData.path("opensm/fattree4-fail2-minhop");
    Topology fabric = Topologies.get(files.resolve("ibnetdiscover.txt").toString());
    Routes routes = Imports.of(files.resolve("opensm.fdbs"), fabric).plan().routes();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new LftExport(routes).writeTo(bytes);
    String text = bytes.toString(StandardCharsets.UTF_8);
    Routes again = Imports.of(folder, text, fabric).plan().routes();
    for (int node = 0; node < fabric.nodeCount(); node++) {
      assertThat(again.table(node)).isEqualTo(routes.table(node));
    }
    // Every one of the 20 switches has a route to all 36 LIDs, those of switches included.
    assertThat(text.lines().filter(line -> line.startsWith("0x"))).hasSize(20 * 36);
  }

  private Imports read(String tables) {
    return Imports.of(folder, tables, SmallFabric.TOPOLOGY);
  }

  private void assertRefused(String tables, String words) {
    assertThatThrownBy(() -> read(tables))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(words);
  }
}
