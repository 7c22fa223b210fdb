package frond.cli.web.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import frond.cli.console.Flags;
import frond.cli.web.page.Page;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * Answers a request with lines of JSON: how far its work has come, and last the result or the
 * error. A client that hangs up cancels the work.
 */
final class Jobs {
  private static final int AT_ONCE = 4;
  private static final long BETWEEN_LINES_MILLISECONDS = 150;

  private record Status(String task, double share) {}

  private record Done(Object result) {}

  private record Failed(String error) {}

  private static final class Watch implements Progress {
    volatile Status status = new Status("working", 0);
    volatile boolean cancelled;

    @Override
    public void report(String task, long done, long total) {
      if (cancelled) {
        throw new CancellationException();
      }
      status = new Status(task, total > 0 ? (double) done / total : 0);
    }
  }

  private final ThreadPoolExecutor workers =
      new ThreadPoolExecutor(AT_ONCE, AT_ONCE, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>());

  Jobs() {
    workers.allowCoreThreadTimeOut(true);
  }

  void answer(HttpExchange exchange, Function<Progress, Object> work) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "application/x-ndjson");
    exchange.sendResponseHeaders(200, 0);
    OutputStream out = exchange.getResponseBody();
    Watch watch = new Watch();
    Future<Object> job = workers.submit(() -> work.apply(watch));
    try {
      send(out, await(job, watch, out));
    } catch (InterruptedException serverClosed) {
      Thread.currentThread().interrupt();
    } finally {
      watch.cancelled = true;
      job.cancel(false);
      workers.purge();
    }
  }

  /** Writing is also the only way to learn that the client has gone. */
  private static Object await(Future<Object> job, Watch watch, OutputStream out)
      throws IOException, InterruptedException {
    while (true) {
      try {
        return new Done(job.get(BETWEEN_LINES_MILLISECONDS, TimeUnit.MILLISECONDS));
      } catch (TimeoutException stillWorking) {
        send(out, watch.status);
      } catch (ExecutionException failure) {
        return new Failed(explain(failure.getCause() == null ? failure : failure.getCause()));
      }
    }
  }

  private static String explain(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return "this needs more memory than Java may use; raise it, as in FROND_JAVA_OPTS=-Xmx16g";
    }
    return failure instanceof BadInputException
        ? Flags.in(String.valueOf(failure.getMessage()))
        : "internal error: " + failure;
  }

  private static void send(OutputStream out, Object line) throws IOException {
    out.write((Page.json(line) + "\n").getBytes(UTF_8));
    out.flush();
  }
}
