package frond.cli.opensm;

import static frond.cli.Run.frond;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.topologies.testing.RealPrograms;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The round trip through real OpenSM, on a fabric that ibsim simulates in its own namespace. */
class OpenSmIT {
  @TempDir Path folder;

  @BeforeAll
  static void requirePrograms() {
    RealPrograms.requireRoot();
    RealPrograms.require(
        "unshare", "ibsim", "opensm", "ibnetdiscover", "dump_fts", "saquery", "ibdmchk");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ring:7", "torus:5x5", "random-regular:30,4,1"})
  void openSmLoadsAnExportedPlanAndIbdmchkFindsNoLoop(String switches) throws Exception {
    Path edges = folder.resolve("fabric.edges");
    frond("convert", switches, "-o", edges).exits(0);
    Path before = sweep(edges, "before", "-R", "minhop");
    assertThat(ibdmchk(before)).contains("Found credit loop");
    assertVerdicts(before, false);
    roundTrip(edges, before);
  }

  @Test
  void soItDoesWithParallelCablesTwoPortAdaptersAndSeveralLids() throws Exception {
    StringBuilder net = new StringBuilder();
    for (int at = 0; at < 6; at++) {
      int next = (at + 1) % 6;
      net.append(
          "Hca 2 \"host %d\"\n[1] \"sw %d\"[1]\n[2] \"sw %d\"[2]\n\n".formatted(at, at, next));
      int previous = (at + 5) % 6;
      net.append("Switch 24 \"sw %d\"\n".formatted(at));
      net.append("[1] \"host %d\"[1]\n[2] \"host %d\"[2]\n".formatted(at, previous));
      net.append("[11] \"sw %d\"[21]\n[12] \"sw %d\"[22]\n".formatted(next, next));
      net.append("[21] \"sw %d\"[11]\n[22] \"sw %d\"[12]\n\n".formatted(previous, previous));
    }
    Path fabric = Files.writeString(folder.resolve("fabric.net"), net);
    Path before = sweep(fabric, "before", "-R", "minhop", "--lmc", "1");
    // ibdmchk looks at base LIDs only here: told the LMC, it fails on this fabric.
    assertThat(ibdmchk(before)).contains("Found credit loop");
    assertVerdicts(before, false);
    roundTrip(fabric, before);
  }

  @ParameterizedTest
  @CsvSource({"ring:6, lash", "ring:5, dfsssp", "ring:6, nue", "ring:5, minhop"})
  void verdictsOnLanesAndMulticastAreIbdmchks(String switches, String engine) throws Exception {
    Path edges = folder.resolve("fabric.edges");
    frond("convert", switches, "-o", edges).exits(0);
    String script = SharedData.root().resolve("benchmarks/opensm-sweep").toString();
    String[] options = {edges.toString(), folder.toString(), "-Q", "-R", engine};
    run(options, "env", "PATH_RECORDS=1", "MULTICAST_LEVEL=0", script);
    Path fabric = folder.resolve("ibnetdiscover.txt");
    Path records = folder.resolve("paths.txt");
    String[] lanes = {"-c", pslOf(records).toString(), "-d", folder + "/opensm-sl2vl.dump"};

    JsonNode all =
        frond("verify", fabric, "--tables", folder, "--levels", records, "--json").json();
    assertThat(all.at("/infiniband/multicastGroups").asInt()).isOne();
    assertThat(ibdmchk(folder, lanes[0], lanes[1], lanes[2], lanes[3], "-M"))
        .contains(verdictOf(all));
    JsonNode unicast =
        frond(
                "verify",
                fabric,
                "--tables",
                folder + "/opensm.fdbs",
                "--levels",
                lanes[1],
                "--lanes",
                lanes[3],
                "--json")
            .json();
    assertThat(ibdmchk(folder, lanes)).contains(verdictOf(unicast));
  }

  @ParameterizedTest
  @CsvSource({"torus:4x4, 1", "ring:7, 2", "torus:3x5, 4"})
  void openSmHandsOutTheLevelsAndKeepsMulticastToTheTree(String switches, int lanes)
      throws Exception {
    Path edges = folder.resolve("fabric.edges");
    frond("convert", switches, "-o", edges).exits(0);
    String[] loading =
        export(sweep(edges, "before"), "--max-classes", lanes, "--policy", folder.resolve("qos"));
    String script = SharedData.root().resolve("benchmarks/opensm-sweep").toString();
    run(loading, "env", "PATH_RECORDS=1", "MULTICAST_LEVEL=0", script, "" + edges, "" + folder);
    assertThat(folder.resolve("opensm.log")).content().contains("file tables configured");
    assertThat(folder.resolve("opensm.mcfdbs")).content().contains("0xC001");

    Path levels = pslOf(folder.resolve("paths.txt"));
    assertThat(Files.readAllLines(levels).stream().map(line -> line.split(" ", -1)[2]).distinct())
        .hasSize(lanes);
    assertThat(ibdmchk(folder, "-c", "" + levels, "-d", folder + "/opensm-sl2vl.dump", "-M"))
        .contains("no credit loops found");
    frond("verify", folder.resolve("ibnetdiscover.txt"), "--tables", folder).exits(0);
  }

  @Test
  void itIsTheHopCountsThatKeepMulticastSafe() throws Exception {
    Path edges = folder.resolve("fabric.edges");
    frond("convert", "torus:6x6", "-o", edges).exits(0);
    String[] steered = export(sweep(edges, "before"));
    String[] free = {"-R", "file,no_fallback", "-U", tables().toString()};
    String script = SharedData.root().resolve("benchmarks/opensm-sweep").toString();
    run(free, "env", "MULTICAST_LEVEL=0", script, "" + edges, folder + "/free");
    run(steered, "env", "MULTICAST_LEVEL=0", script, "" + edges, folder + "/steered");
    assertThat(ibdmchk(folder.resolve("free"), "-M")).contains("Found credit loop");
    assertThat(ibdmchk(folder.resolve("steered"), "-M")).contains("no credit loops found");
  }

  private static String verdictOf(JsonNode findings) {
    return findings.get("deadlockFree").asBoolean() ? "no credit loops found" : "Found credit loop";
  }

  /** Under ibsim, an adapter's GUID is one less than its first port's. */
  private Path pslOf(Path records) throws IOException {
    return Files.write(
        folder.resolve("paths.psl"),
        Pattern.compile("(?s)sgid\\.+fe80::10:(\\w+).*?dlid\\.+(\\d+).*?\\ssl\\.+0x(\\w)")
            .matcher(Files.readString(records))
            .results()
            .map(
                path ->
                    "0x%016x %s %d"
                        .formatted(
                            0x100000 + Integer.parseInt(path.group(1), 16) - 1,
                            path.group(2),
                            Integer.parseInt(path.group(3), 16)))
            .toList());
  }

  /** Exports, and gives the options of the command that the export prints. */
  private String[] export(Path before, Object... options) {
    Stream<Object> words =
        Stream.of("export-opensm", before.resolve("ibnetdiscover.txt"), "--json", "-o", tables());
    JsonNode written = frond(Stream.concat(words, Stream.of(options)).toArray()).exits(0).json();
    return written.get("command").asText().replaceFirst("opensm ", "").split(" ");
  }

  private Path tables() {
    return folder.resolve("frond.lfts");
  }

  private void roundTrip(Path fabric, Path before) throws Exception {
    Path after = sweep(fabric, "after", export(before));
    assertThat(after.resolve("opensm.log")).content().contains("file tables configured");
    assertThat(ibdmchk(after)).contains("no credit loops found").doesNotContain("-E-");
    assertVerdicts(after, true);
    assertThat(paths(after, after.resolve("dump_fts.txt"))).isEqualTo(paths(after, tables()));
  }

  private static String paths(Path dumps, Path tables) {
    return frond("trace", dumps.resolve("ibnetdiscover.txt"), "--tables", tables, "--all")
        .exits(0)
        .out();
  }

  private static void assertVerdicts(Path dumps, boolean deadlockFree) {
    for (String fabric : List.of("ibnetdiscover.txt", "opensm-subnet.lst")) {
      for (String tables : List.of("opensm-lfts.dump", "opensm.fdbs", "dump_fts.txt")) {
        JsonNode verdict =
            frond("verify", dumps.resolve(fabric), "--tables", dumps.resolve(tables), "--json")
                .json();
        assertThat(verdict.get("delivers").asBoolean()).as("%s %s", fabric, tables).isTrue();
        assertThat(verdict.get("deadlockFree").asBoolean())
            .as("%s %s", fabric, tables)
            .isEqualTo(deadlockFree);
      }
    }
  }

  private Path sweep(Path fabric, String name, String... options)
      throws IOException, InterruptedException {
    Path dumps = folder.resolve(name);
    String script = SharedData.root().resolve("benchmarks/opensm-sweep").toString();
    String output = run(options, "env", "DUMP_FTS=1", script, fabric.toString(), dumps.toString());
    assertThat(dumps.resolve("dump_fts.txt")).as(output).isNotEmptyFile();
    return dumps;
  }

  private static String ibdmchk(Path dumps, String... options)
      throws IOException, InterruptedException {
    return run(
        options,
        "ibdmchk",
        "-s",
        dumps + "/opensm-subnet.lst",
        "-f",
        dumps + "/opensm.fdbs",
        "-m",
        dumps + "/opensm.mcfdbs");
  }

  private static String run(String[] options, String... command)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of("timeout", "120"));
    words.addAll(List.of(command));
    words.addAll(List.of(options));
    Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return output;
  }
}
