package frond.cli.emulate;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.testing.RealPrograms;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The emulator's files and processes, with the real programs that users pair it with. */
@Timeout(600)
class EmulatorToolsIT {
  private static final String FROND = SharedData.root().resolve("frond").toString();

  @TempDir private Path folder;

  private Process start(String program, String words, Object... more) throws IOException {
    List<String> command = new ArrayList<>(List.of(program));
    Stream.concat(Stream.of(words.split(" ", -1)), Stream.of(more))
        .forEach(word -> command.add(word.toString()));
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  private List<String> output(String program, String words, Object... more)
      throws IOException, InterruptedException {
    Process process = start(program, words, more);
    List<String> lines = process.inputReader().lines().toList();
    assertThat(process.waitFor()).isZero();
    return lines;
  }

  @Test
  void tsharkReadsTheCapture() throws IOException, InterruptedException {
    RealPrograms.require("tshark");
    Path flows = Files.writeString(folder.resolve("flows"), "0 3 100\n2 3 100\n");
    frond(
            "emulate",
            "line:4",
            "--traffic",
            flows,
            "--classes",
            "hops",
            "--flow-control",
            "pfc",
            "--pcap",
            folder.resolve("link.pcap"),
            "--pcap-link",
            1,
            2)
        .exits(0);
    String read = "-n -r link.pcap -o ip.check_checksum:TRUE -T fields -E separator=, ";

    List<String> packets =
        output(
            "tshark",
            read
                + "-Y udp -e frame.time_epoch -e frame.len -e ip.src -e ip.dst -e vlan.priority -e ip.checksum.status");
    List<String> pauses =
        output("tshark", read + "-Y macc -e macc.opcode -e macc.cbfc.pause_time.c2");

    assertThat(packets).hasSize(100).startsWith("0.000001200,1500,10.0.0.1,10.0.0.4,2,1");
    assertThat(pauses).startsWith("0x0101,65535", "0x0101,0");
    assertThat(output("tshark", read + "-Y _ws.malformed -e frame.number")).isEmpty();
  }

  @Test
  void shardsUnderGnuParallelGiveTheResultOfOneProcess() throws IOException, InterruptedException {
    RealPrograms.require("parallel");
    String sweep = "sweep torus:4x4 --loads 0.2:0.8:0.2 --seeds 2 --packets 5000";

    output(
        "parallel",
        "--will-cite -q",
        Stream.concat(
                Stream.of(FROND),
                Stream.of(
                    (sweep + " --threads 1 --shard {}/3 -o part{}.jsonl ::: 1 2 3").split(" ", -1)))
            .toArray());

    assertThat(output(FROND, "sweep --json --merge part1.jsonl part2.jsonl part3.jsonl"))
        .hasSize(8)
        .isEqualTo(output(FROND, sweep, "--json"));
  }

  @Test
  void killedSweepKeepsEveryRunThatItFinished() throws IOException, InterruptedException {
    String sweep = "sweep mesh:4x4 --loads 0.3 --seeds 30 --json -o runs.jsonl";
    Process doomed = start(FROND, sweep);
    String firstRun = doomed.inputReader().readLine();
    doomed.destroyForcibly().waitFor();
    List<String> kept = Files.readAllLines(folder.resolve("runs.jsonl"));

    assertThat(kept).contains(firstRun);
    assertThat(output(FROND, sweep)).hasSize(30).startsWith(firstRun);
    assertThat(Files.readAllLines(folder.resolve("runs.jsonl")))
        .hasSize(30)
        .startsWith(kept.get(0));
  }
}
