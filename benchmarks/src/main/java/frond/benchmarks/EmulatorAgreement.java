package frond.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Mean latency against ns-3's on an 8x8 mesh below saturation, and where that mesh saturates. */
final class EmulatorAgreement {
  private static final long PACKETS = 200_000;
  private static final String MESH = "mesh:8x8";

  private EmulatorAgreement() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Ns3Mesh ns3 = new Ns3Mesh();
    double worst = 0;
    for (String delay : List.of("--delay=0ns", "--delay=1us")) {
      for (double load : List.of(0.1, 0.2, 0.3, 0.4)) {
        double ours = PacketRun.emulate(MESH, load, PACKETS, delay).figure("latencyMean");
        double theirs = ns3.run(8, load, PACKETS, delay).figure("latencyMean");
        double percent = 100 * (ours - theirs) / theirs;
        worst = Math.max(worst, Math.abs(percent));
        System.out.printf(
            Locale.ROOT,
            "load %.1f %s: frond %.3f us, ns-3 %.3f us, %+.2f%%%n",
            load,
            delay,
            1e6 * ours,
            1e6 * theirs,
            percent);
      }
    }
    Measure.atMost("greatest difference in percent", worst, 5);
    for (double load : List.of(0.45, 0.5, 1.0)) {
      double accepted = PacketRun.emulate(MESH, load, PACKETS).figure("acceptedLoad");
      Measure.atLeast("accepted of load " + load, accepted, 0.3);
      Measure.atMost("accepted of load " + load, accepted, 0.5);
    }
  }
}
