package frond.controller.server;

import frond.controller.api.Log;
import frond.controller.api.RateLimit;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Passes lines on from a thread of its own, at a bounded rate. So a terminal that is not being read
 * cannot stall the controller, and a noisy peer cannot fill a disk.
 */
final class BackgroundLog implements Log, AutoCloseable {
  private static final int LINES_PER_SECOND = 10;
  private static final int BURST = 200;

  private final Log destination;
  private final Map<Level, RateLimit> limits = new EnumMap<>(Level.class);
  private final ExecutorService writer =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(4 * BURST),
          new ThreadPoolExecutor.DiscardPolicy());
  private long leftOut;

  BackgroundLog(Log destination) {
    this.destination = destination;
  }

  @Override
  public synchronized void write(Level level, String message) {
    if (!limits.computeIfAbsent(level, first -> new RateLimit(LINES_PER_SECOND, BURST)).admits()) {
      leftOut++;
      return;
    }
    String line = leftOut == 0 ? message : message + " (after " + leftOut + " lines left out)";
    leftOut = 0;
    writer.execute(() -> destination.write(level, line));
  }

  @Override
  public void close() {
    writer.shutdown();
  }
}
