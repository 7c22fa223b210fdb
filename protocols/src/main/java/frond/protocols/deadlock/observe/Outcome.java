package frond.protocols.deadlock.observe;

import java.util.List;

/**
 * What became of a workload under a policy. Times are in ticks.
 *
 * @param time when the last commit was
 * @param deadlocks all that were declared, phantoms too
 * @param mostRollbacks of any one transaction
 * @param longestTime from a transaction's first start to its commit
 * @param mostOvertaken the most younger transactions that committed before any one
 */
public record Outcome(
    int transactions,
    int committed,
    long time,
    int rollbacks,
    List<Declared> deadlocks,
    int mostRollbacks,
    long longestTime,
    int mostOvertaken) {

  /**
   * A deadlock as a detector declared it.
   *
   * @param text the cycle in order, or the knot as a set
   * @param phantom whether it did not exist at that instant
   * @param timeToDetect since its last wait began; 0 for a phantom
   */
  public record Declared(
      String text,
      List<String> members,
      String foundBy,
      String victim,
      long time,
      boolean phantom,
      long timeToDetect) {}

  public int phantoms() {
    return (int) deadlocks.stream().filter(Declared::phantom).count();
  }

  /** Commits in a thousand ticks. */
  public double throughput() {
    return 1000.0 * committed / Math.max(1, time);
  }
}
