package frond.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * Packet-hops for each CPU second of the whole process, against ns-3 and, where its binary is the
 * argument, BookSim2. frond runs with default options, and its time includes routing the mesh.
 */
final class EmulatorSpeed {
  /** The peers get a hundredth of the packets, so that all run for some seconds. */
  private static final int PEER_SHARE = 100;

  private record Mesh(int side, double load, long packets) {}

  /** The loads are the same part, 60%, of each mesh's bisection bound. */
  private static final List<Mesh> MESHES =
      List.of(new Mesh(8, 0.3, 30_000_000), new Mesh(32, 0.075, 10_000_000));

  private EmulatorSpeed() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Ns3Mesh ns3 = new Ns3Mesh();
    for (Mesh mesh : MESHES) {
      String name = "mesh:" + mesh.side() + "x" + mesh.side();
      long fewer = mesh.packets() / PEER_SHARE;
      PacketRun frond = PacketRun.emulate(name, mesh.load(), mesh.packets());
      PacketRun brief = PacketRun.emulate(name, mesh.load(), fewer);
      PacketRun peer = ns3.run(mesh.side(), mesh.load(), fewer);
      PacketRun bare = ns3.run(mesh.side(), mesh.load(), fewer, "--ip=false");
      System.out.println(name + " at load " + mesh.load() + ", " + frond.outcome());
      print("frond", frond);
      print("frond, short run", brief);
      print("ns-3", peer);
      print("ns-3 without IP", bare);
      Measure.atLeast(
          name + ", times ns-3", frond.hopsPerCpuSecond() / peer.hopsPerCpuSecond(), 40);
      if (args.length > 0) {
        int cycles = (int) ((double) fewer / (mesh.load() * mesh.side() * mesh.side()));
        double bookSim =
            new BookSimMesh(Path.of(args[0])).hopsPerCpuSecond(mesh.side(), mesh.load(), cycles);
        System.out.printf(Locale.ROOT, "  %-17s %,11.0f hops/s%n", "BookSim2", bookSim);
        Measure.atLeast(name + ", times BookSim2", frond.hopsPerCpuSecond() / bookSim, 20);
      }
    }
    if (args.length == 0) {
      System.out.println("BookSim2 was skipped: give the path of its binary as the argument.");
    }
  }

  private static void print(String who, PacketRun run) {
    System.out.printf(
        Locale.ROOT,
        "  %-17s %,11.0f hops/s  (%,.0f packets in %.1f CPU s)%n",
        who,
        run.hopsPerCpuSecond(),
        run.figure("delivered"),
        run.usage().cpuSeconds());
  }
}
