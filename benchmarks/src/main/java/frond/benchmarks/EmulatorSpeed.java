package frond.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Packet-hops for each CPU second, against ns-3 with and without its IP stack and, where the
 * variable {@code BOOKSIM} names its binary, BookSim2. The arguments are the side of the mesh and
 * the packets of the short run.
 *
 * <p>Every program makes the same two runs, a short one and one ten times as long. Each is timed as
 * a whole process, which for frond includes Java's start, its compiler, and routing the mesh. The
 * steady rate is the long run's further hops over its further CPU time, so start-up cancels out.
 * Where the two times are too close to tell, the runs grow tenfold until they are not.
 */
final class EmulatorSpeed {
  private static final int LONG_OVER_SHORT = 10;

  /** The load is this over the side, which is 60% of the mesh's bisection bound. */
  private static final double LOAD_TIMES_SIDE = 2.4;

  /** A shorter run counts as the median of three, and a smaller difference gives no rate. */
  private static final double NOISY_BELOW_SECONDS = 5;

  record Work(double hops, double cpuSeconds) {
    static Work of(PacketRun run) {
      return new Work(run.figure("packetHops"), run.usage().cpuSeconds());
    }

    Work minus(Work other) {
      return new Work(hops - other.hops, cpuSeconds - other.cpuSeconds);
    }

    double rate() {
      return hops / cpuSeconds;
    }
  }

  private interface Simulator {
    Work run(long packets) throws IOException, InterruptedException;
  }

  private EmulatorSpeed() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    int side = args.length > 0 ? Integer.parseInt(args[0]) : 8;
    long packets = args.length > 1 ? Long.parseLong(args[1]) : 300_000;
    double load = LOAD_TIMES_SIDE / side;
    String mesh = "mesh:" + side + "x" + side;
    Ns3Mesh ns3 = new Ns3Mesh();
    System.out.printf(
        Locale.ROOT,
        "%s at load %.3f, millions of hops a CPU second%n%-20s %,20d %,20d %8s%n",
        mesh,
        load,
        "packets",
        packets,
        packets * LONG_OVER_SHORT,
        "steady");
    double frond = steadyRate("frond", packets, n -> Work.of(PacketRun.emulate(mesh, load, n)));
    double bare =
        steadyRate(
            "ns-3, bare devices", packets, n -> Work.of(ns3.run(side, load, n, "--ip=false")));
    double withIp =
        steadyRate("ns-3, UDP over IPv4", packets, n -> Work.of(ns3.run(side, load, n)));
    String binary = System.getenv("BOOKSIM");
    if (binary == null) {
      System.out.println("BookSim2 was skipped: name its binary in the variable BOOKSIM.");
    } else {
      BookSimMesh bookSim = new BookSimMesh(Path.of(binary));
      double theirs = steadyRate("BookSim2", packets, n -> bookSim.run(side, load, n));
      Measure.atLeast("steady rate, times BookSim2's", frond / theirs, 20);
    }
    Measure.atLeast("steady rate, times ns-3's with IP", frond / withIp, 40);
    System.out.printf(Locale.ROOT, "steady rate, times ns-3's bare devices: %.1f%n", frond / bare);
  }

  private static double steadyRate(String name, long packets, Simulator simulator)
      throws IOException, InterruptedException {
    Work brief = typical(simulator, packets);
    Work lengthy = typical(simulator, packets * LONG_OVER_SHORT);
    Work further = lengthy.minus(brief);
    Work last = lengthy;
    for (long n = packets * LONG_OVER_SHORT; further.cpuSeconds() < NOISY_BELOW_SECONDS; ) {
      n *= LONG_OVER_SHORT;
      Work next = typical(simulator, n);
      further = next.minus(last);
      last = next;
    }
    System.out.printf(
        Locale.ROOT,
        "%-20s %9.2f (%6.2f s) %9.2f (%6.2f s) %8.2f%n",
        name,
        brief.rate() / 1e6,
        brief.cpuSeconds(),
        lengthy.rate() / 1e6,
        lengthy.cpuSeconds(),
        further.rate() / 1e6);
    return further.rate();
  }

  private static Work typical(Simulator simulator, long packets)
      throws IOException, InterruptedException {
    Work first = simulator.run(packets);
    if (first.cpuSeconds() >= NOISY_BELOW_SECONDS) {
      return first;
    }
    List<Work> runs =
        new ArrayList<>(List.of(first, simulator.run(packets), simulator.run(packets)));
    runs.sort(Comparator.comparingDouble(Work::cpuSeconds));
    return runs.get(1);
  }
}
