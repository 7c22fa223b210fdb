package frond.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The scenario in {@code benchmarks/ns3/mesh.cc}, compiled against the installed ns-3. */
final class Ns3Mesh {
  private final Path program = Measure.ROOT.resolve("benchmarks/target/ns3-mesh");

  Ns3Mesh() throws IOException, InterruptedException {
    String source = Measure.ROOT.resolve("benchmarks/ns3/mesh.cc").toString();
    List<String> command = new ArrayList<>(List.of("g++", "-O2", "-std=c++17", source));
    command.addAll(List.of("-o", program.toString(), "-lns3-point-to-point", "-lns3-internet"));
    command.addAll(List.of("-lns3-network", "-lns3-core"));
    if (Measure.process(command).status() != 0) {
      throw new IOException("cannot compile; on Debian: apt-get install g++ libns3-dev");
    }
  }

  PacketRun run(int side, double load, long packets, String... more)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                program.toString(), "--side=" + side, "--load=" + load, "--packets=" + packets));
    command.addAll(List.of(more));
    return PacketRun.of(Measure.process(command));
  }
}
