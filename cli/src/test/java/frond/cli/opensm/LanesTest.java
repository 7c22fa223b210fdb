package frond.cli.opensm;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.Run;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A ring of four switches, each with host h on port 1, its successor on port 2 and its predecessor
 * on port 3. All packets go forwards, so one lane has a cycle.
 */
class LanesTest {
  private static final int RING = 4;
  private static final String IDENTITY = "0x01 0x23 0x45 0x67 0x01 0x23 0x45 0x67";
  private static final String FLAT = "0x00 ".repeat(8);

  @TempDir Path folder;
  private Path fabric;
  private Path dumps;

  @BeforeEach
  void writeTheRing() throws IOException {
    StringBuilder wiring = new StringBuilder();
    StringBuilder tables = new StringBuilder("# made by ibdiagnet\n\n");
    for (int at = 0; at < RING; at++) {
      wiring.append(
          """
          Switch 4 "S-%1$016x" # "s%2$d" base port 0 lid %3$d lmc 0
          [2] "S-%4$016x"[3]
          [4] "H-%8$016x"[1]
          Ca 1 "H-%5$016x" # "h%2$d"
          [1](%6$x) "S-%1$016x"[1] # lid %7$d lmc 0
          Ca 1 "H-%8$016x" # "Mellanox Technologies Aggregation Node"
          [1](%8$x) "S-%1$016x"[4] # lid %9$d lmc 0
          """
              .formatted(
                  0xa0 + at,
                  at,
                  1 + at,
                  0xa0 + (at + 1) % RING,
                  0xc0 + at,
                  0xd0 + at,
                  10 + at,
                  0xe0 + at,
                  20 + at));
      tables.append(
          "osm_ucast_mgr_dump_ucast_routes: Switch 0x%x\nPLFT_NUM: 0\n".formatted(0xa0 + at));
      for (int to = 0; to < RING; to++) {
        tables.append("0x%04x : 00%d : 00 : yes\n".formatted(10 + to, to == at ? 1 : 2));
      }
    }
    fabric = Files.writeString(folder.resolve("fabric.txt"), wiring);
    dumps = Files.createDirectory(folder.resolve("dumps"));
    write("ibdiagnet2.fdbs", tables);
  }

  private Path write(String name, CharSequence text) throws IOException {
    return Files.writeString(dumps.resolve(name), text);
  }

  /** A level for each destination, so that no level closes the ring. */
  private Path levels() throws IOException {
    StringBuilder text = new StringBuilder();
    for (int pair = 0; pair < RING * RING; pair++) {
      int from = pair / RING;
      text.append("0x%x %d %d\n".formatted(0xc0 + from, 10 + pair % RING, pair % RING));
    }
    return write("ibdiagnet2.psl", text);
  }

  private Path lanes(String row) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int way = 0; way < RING * 9; way++) {
      text.append("0x%x %d %d %s\n".formatted(0xa0 + way / 9, 1 + way % 3, 1 + way / 3 % 3, row));
    }
    return write("ibdiagnet2.slvl", text);
  }

  private Run run(String command, Object... more) {
    return frond(
        Stream.concat(Stream.of(command, fabric, "--tables", dumps), Stream.of(more)).toArray());
  }

  /** Notes on the fabric come before the refusal. */
  private static void assertRefused(Run run, String cause) {
    assertThat(run.exits(2).err()).contains(cause);
  }

  @Test
  void withoutLanesACycleIsOneOnOneLaneAndNoClassesCureIt() throws IOException {
    levels();
    assertThat(run("verify").exits(1).out())
        .contains("POSSIBLE on one lane", "ibdiagnet -r -vlr", "export-opensm")
        .doesNotContain("--classes");
    assertRefused(run("verify", "--classes", "fewest"), "only its own lanes");
    assertRefused(run("verify", "--max-classes", 1), "only its own lanes");
  }

  @Test
  void lanesPartTheCycleUnlessAWrongSettingJoinsThem() throws IOException {
    levels();
    lanes(IDENTITY);
    assertThat(run("verify", "--json").exits(0).json().get("classes").asInt()).isEqualTo(RING);
    assertThat(run("trace", "h0", "h2", "--json").json().get("classes")).hasToString("[2,2,2,2,2]");
    run("verify", "--buffers", "link").exits(0);
    run("emulate", "--traffic", "provoke").exits(0);
    Path plan = folder.resolve("plan.json");
    run("route", "-o", plan).exits(0);
    frond("verify", plan).exits(0);
    assertRefused(frond("export-flows", plan, "-o", folder.resolve("flows")), "no OpenFlow rules");

    lanes(FLAT);
    assertThat(run("verify").exits(1).out()).contains("POSSIBLE. ", "if the ports have 4 lanes");
    assertThat(
            run("emulate", "--traffic", "provoke", "--json").json().get("deadlocked").asBoolean())
        .isTrue();
  }

  @Test
  void lane15Drops() throws IOException {
    levels();
    lanes(IDENTITY.replaceFirst("0x23", "0x2f"));
    assertThat(run("verify", "--json").exits(1).json().at("/undelivered/0/pairs").asInt())
        .isEqualTo(3);
    JsonNode result = run("emulate", "--packets", 200, "--json").json();
    assertThat(result.get("dropped").asInt()).isBetween(20, 80);
  }

  @Test
  void aHostsOwnTableCanDropToo() throws IOException {
    levels();
    Path lanes = lanes(IDENTITY);
    write(
        "ibdiagnet2.slvl",
        Files.readString(lanes)
            + "Channel Adapter 0xd1, base LID 11, \"h1\"\n0 0 :"
            + " 15".repeat(16));
    JsonNode lost = run("verify", "--json").exits(1).json().at("/undelivered/0");
    assertThat(lost.get("pairs").asInt()).isEqualTo(3);
    assertThat(lost.get("path")).hasToString("[\"h1\"]");
  }

  @Test
  void multicastClosesACycleOnItsOwnLevelOnly() throws IOException {
    levels();
    lanes(IDENTITY);
    // Level 0 waits at s2 and s3, and this tree adds the waits at s0 and s1.
    write(
        "opensm.mcfdbs",
        """
        Switch 0xa3
        LID    : Out Port(s)
        0xC000 : 0x001  0x002
        Switch 0xa0
        0xC000 : 0x002  0x003
        Switch 0xa1
        0xC000 : 0x002  0x003
        Switch 0xa2
        0xC000 : 0x001  0x003
        """);
    assertThat(run("verify").exits(1).out())
        .contains("from h3 to multicast group 0xc000", "groups level 1", "1 group, on level 0");
    run("verify", "--multicast-level", 4).exits(0);
    write(
        "opensm-sa.dump",
        "MC Group 0xc000 : mlid=0xc000 sl_flow_hop=0x50000000 scope_state=0x21\n");
    assertThat(run("verify").exits(0).out()).contains("1 group, on level 5");
  }

  @Test
  void filesThatWouldNeedAGuessAreRefused() throws IOException {
    String levels = Files.readString(levels());
    String lanes = Files.readString(lanes(IDENTITY));
    write("ibdiagnet2.psl", levels.replace("0xc3 11 1\n", ""));
    assertRefused(run("verify"), "no level for the path from 'h3' to 'h1'");
    write("ibdiagnet2.psl", levels + "0xc3 11 2\n");
    assertRefused(run("verify"), "has both level 1 and level 2");
    write("ibdiagnet2.psl", levels.replace("0xc3 11 1", "0xc3 11 16"));
    assertRefused(run("verify"), "line 14");
    write("ibdiagnet2.psl", "\uFEFF" + levels.replace(" ", ",").replace("\n", "\r\n"));
    run("verify").exits(0);
    write("ibdiagnet2.slvl", lanes.replace('\n', '\r'));
    run("verify").exits(0);
    write("ibdiagnet2.slvl", lanes.replace("0xa2 3 2", "#"));
    assertRefused(run("verify"), "no lanes for 's2' from port 3 to port 2");
    write("old.psl", levels);
    assertRefused(run("verify"), "both ibdiagnet2.psl and old.psl");
    frond("verify", fabric, "--lanes", dumps.resolve("ibdiagnet2.slvl")).isRefused("--tables");
  }

  @Test
  void aggregationNodesAreNoHostsButAnExportReachesThem() throws IOException {
    assertThat(run("verify", "--json").json().get("pairs").asInt()).isEqualTo(RING * (RING - 1));
    Path tables = folder.resolve("frond.lfts");
    assertThat(frond("export-opensm", fabric, "-o", tables).exits(0).err())
        .contains("aggregation nodes");
    List<String> toFirst =
        Files.readAllLines(tables).stream().filter(line -> line.startsWith("0x0014")).toList();
    assertThat(toFirst)
        .hasSize(RING)
        .allMatch(line -> line.contains("portguid 0x00000000000000e0"));
    assertThat(toFirst.get(0)).startsWith("0x0014 004");
    assertThat(frond("verify", fabric, "--tables", tables).exits(0).err())
        .doesNotContain("belong to no port");
  }

  @Test
  void matchesIbdmchkFromEitherKindOfLaneFile() throws IOException {
    List<String> rows = Files.readAllLines(SharedData.path("opensm-lanes/verdicts.tsv"));
    for (String row : rows.subList(1, rows.size())) {
      dumps = SharedData.path("opensm-lanes/" + row.substring(0, row.indexOf('\t')));
      int status = row.endsWith("yes") ? 1 : 0;
      for (String wiring : List.of("ibnetdiscover.txt", "opensm-subnet.lst")) {
        fabric = dumps.resolve(wiring);
        for (String lanes : List.of("lanes.slvl", "opensm-sl2vl.dump")) {
          JsonNode verdict =
              run("verify", "--lanes", dumps.resolve(lanes), "--json").exits(status).json();
          assertThat(verdict.get("delivers").asBoolean()).as(row).isTrue();
        }
      }
      run("emulate", "--traffic", "provoke", "--buffer-size", 8).exits(status);
    }
  }

  @Test
  void readsEverydayFiles() {
    fabric = SharedData.path("everyday/sharp.ibnetdiscover");
    dumps = SharedData.path("everyday/sharp-minhop.lfts");
    assertThat(run("verify", "--json").exits(0).json().get("pairs").asInt()).isEqualTo(56);
    fabric = SharedData.path("everyday/pair.ibnetdiscover");
    dumps = SharedData.path("everyday/ibdiagnet2.fdbs");
    assertThat(run("verify", "--json").exits(0).json().get("pairs").asInt()).isEqualTo(2);
  }
}
