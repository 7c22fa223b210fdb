package frond.cli.console;

import frond.topologies.support.Progress;
import java.io.PrintWriter;
import java.time.Duration;

/** One line of a terminal, redrawn in place and wiped when the work is done. */
final class ProgressBar implements Progress {
  private static final int WIDTH = 16;
  private static final long QUIET_AT_FIRST = Duration.ofSeconds(1).toNanos();
  private static final long BETWEEN_DRAWS = Duration.ofMillis(100).toNanos();
  private static final String WIPE_LINE = "\r\u001b[K";

  private final PrintWriter terminal;
  private long nextDraw = System.nanoTime() + QUIET_AT_FIRST;
  private boolean showing;
  private String current = "";
  private long began; // when the current task first reported, and how far it was then
  private long doneThen;

  ProgressBar(PrintWriter terminal) {
    this.terminal = terminal;
  }

  @Override
  public synchronized void report(String task, long done, long total) {
    long now = System.nanoTime();
    if (!task.equals(current)) {
      current = task;
      began = now;
      doneThen = done;
    }
    if (done >= total) {
      current = "";
      clear();
    } else if (now - nextDraw >= 0) {
      nextDraw = now + BETWEEN_DRAWS;
      double share = (double) done / total;
      int filled = (int) (share * WIDTH);
      String bar = "#".repeat(filled) + "-".repeat(WIDTH - filled);
      terminal.printf(
          "%s[%s] %.24s %s/%s%s",
          WIPE_LINE,
          bar,
          Text.printable(task),
          Text.count(done),
          Text.count(total),
          timeLeft(now - began, done - doneThen, total - done));
      terminal.flush();
      showing = true;
    }
  }

  /** At the pace so far; nothing until that has been seen for a while. */
  static String timeLeft(long nanos, long done, long left) {
    if (nanos < QUIET_AT_FIRST || done <= 0) {
      return "";
    }
    long seconds = (long) Math.ceil(nanos / 1e9 / done * left);
    long minutes = (seconds + 30) / 60;
    return seconds < 100
        ? ", " + seconds + " s left"
        : minutes < 100 ? ", " + minutes + " min left" : ", " + (minutes + 30) / 60 + " h left";
  }

  synchronized void clear() {
    if (showing) {
      terminal.append(WIPE_LINE).flush();
      showing = false;
    }
  }
}
