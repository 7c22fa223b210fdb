package frond.benchmarks;

import frond.protocols.api.Algorithm;
import frond.protocols.api.Input;
import frond.protocols.check.Checker;
import frond.protocols.check.Outcome;
import frond.protocols.election.ChangRoberts;
import frond.protocols.election.LeLann;
import frond.protocols.mutex.RicartAgrawala;
import java.io.IOException;

/** Messages a second on one thread, under random delays and with the observer judging each step. */
public final class RuntimeSpeed {
  private static final int ROUNDS = 5;
  private static final double TARGET_MILLIONS = 10;

  private RuntimeSpeed() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    measure(new LeLann(), Input.of("ring:3000"));
    measure(new RicartAgrawala(), Input.of("ring:300").with("--entries", 20));
    measure(new ChangRoberts(), Input.of("ring:4000").with("--order", "descending"));
    Checker large =
        new Checker(new ChangRoberts(), Input.of("ring:100000").with("--order", "shuffled"));
    System.out.printf(
        "chang-roberts on 100,000 shuffled names: %,d messages, %.2f s with its set-up%n",
        large.run(1).messages(), Measure.bestSeconds(ROUNDS, () -> large.run(1))[0]);

    Measure.Usage whole =
        Measure.frond("run", "chang-roberts", "ring:100000", "--order", "shuffled", "--json");
    if (whole.status() != 0 || !whole.out().contains("\"leader\":\"99999\"")) {
      throw new IllegalStateException("the election failed: " + whole.out());
    }
    System.out.printf(
        "the whole command for 100,000 nodes: %.2f s, %.0f MiB%n",
        whole.seconds(), whole.peakMebibytes());
  }

  private static void measure(Algorithm algorithm, Input input) {
    Checker checker = new Checker(algorithm, input);
    Outcome run = checker.run(1);
    if (!run.passed()) {
      throw new IllegalStateException(run.violation().toString());
    }
    double seconds = Measure.bestSeconds(ROUNDS, () -> checker.run(1))[0];
    Measure.atLeast(
        "%s on %s, %,d messages; millions a second"
            .formatted(algorithm.name(), input.text(), run.messages()),
        run.messages() / seconds / 1e6,
        TARGET_MILLIONS);
  }
}
