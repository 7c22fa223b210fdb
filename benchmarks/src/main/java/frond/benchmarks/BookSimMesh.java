package frond.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The user's BookSim2 on a mesh: dimension order, uniform traffic, packets of one flit. */
record BookSimMesh(Path program) {
  /** One to warm up, and the three after which BookSim finds its figures steady. */
  private static final int PERIODS = 4;

  /** Few virtual channels keep it fast, and two are enough to carry the loads that are used. */
  private static final String CONFIGURATION =
      """
      topology = mesh; k = %d; n = 2;
      routing_function = dor;
      num_vcs = 2; vc_buf_size = 8; wait_for_tail_credit = 0;
      routing_delay = 0; vc_alloc_delay = 1; sw_alloc_delay = 1; credit_delay = 1;
      vc_allocator = separable_input_first; sw_allocator = separable_input_first;
      traffic = uniform; packet_size = 1; injection_rate = %s;
      sim_type = throughput; warmup_periods = 1; max_samples = 10; sample_period = %d;
      """;

  /** BookSim counts in cycles, so it runs for as many as it takes to offer these packets. */
  EmulatorSpeed.Work run(int side, double load, long offered)
      throws IOException, InterruptedException {
    long cycles = Math.round(offered / (load * side * side));
    Path file = Files.createTempFile("frond-booksim", ".cfg");
    try {
      Files.writeString(file, CONFIGURATION.formatted(side, load, cycles / PERIODS));
      Measure.Usage usage = Measure.process(List.of(program.toString(), file.toString()));
      double packets =
          last("Accepted packet rate average = ", usage)
              * side
              * side
              * last("Time taken is ", usage);
      // BookSim counts the routers on the way, which is one more than the links.
      return new EmulatorSpeed.Work(
          packets * (last("Hops average = ", usage) - 1), usage.cpuSeconds());
    } finally {
      Files.delete(file);
    }
  }

  private static double last(String label, Measure.Usage usage) throws IOException {
    Matcher figure = Pattern.compile(label + "([\\d.e+-]+)").matcher(usage.out());
    return figure
        .results()
        .map(match -> Double.parseDouble(match.group(1)))
        .reduce((earlier, later) -> later)
        .orElseThrow(() -> new IOException("BookSim printed no '" + label + "':\n" + usage.out()));
  }
}
