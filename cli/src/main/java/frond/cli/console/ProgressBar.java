package frond.cli.console;

import frond.topologies.support.Progress;
import java.io.PrintWriter;
import java.time.Duration;

/** One line of a terminal, redrawn in place and wiped when the work is done. */
final class ProgressBar implements Progress {
  private static final int WIDTH = 30;
  private static final long QUIET_AT_FIRST = Duration.ofSeconds(1).toNanos();
  private static final long BETWEEN_DRAWS = Duration.ofMillis(100).toNanos();
  private static final String WIPE_LINE = "\r\u001b[K";

  private final PrintWriter terminal;
  private long nextDraw = System.nanoTime() + QUIET_AT_FIRST;
  private boolean showing;

  ProgressBar(PrintWriter terminal) {
    this.terminal = terminal;
  }

  @Override
  public synchronized void report(String task, long done, long total) {
    long now = System.nanoTime();
    if (done >= total) {
      clear();
    } else if (now - nextDraw >= 0) {
      nextDraw = now + BETWEEN_DRAWS;
      double share = (double) done / total;
      int filled = (int) (share * WIDTH);
      String bar = "#".repeat(filled) + "-".repeat(WIDTH - filled);
      terminal.printf("%s[%s] %3.0f%% %.40s", WIPE_LINE, bar, 100 * share, Text.printable(task));
      terminal.flush();
      showing = true;
    }
  }

  synchronized void clear() {
    if (showing) {
      terminal.append(WIPE_LINE).flush();
      showing = false;
    }
  }
}
