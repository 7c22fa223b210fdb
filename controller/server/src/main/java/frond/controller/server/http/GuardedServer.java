package frond.controller.server.http;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import frond.topologies.support.BadInputException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * An HTTP server on which every request passes the same checks of Host, Origin and token. A handler
 * has a thread to itself, so it may block or stream, and may throw {@link HttpError}.
 */
public final class GuardedServer implements AutoCloseable {
  private record ErrorBody(int code, String message) {}

  static {
    // The JDK's server takes its limits only this way, and reads them once.
    Map.of(
            "sun.net.httpserver.nodelay", "true",
            "sun.net.httpserver.maxReqTime", "60",
            "jdk.httpserver.maxConnections", "512")
        .forEach(System.getProperties()::putIfAbsent);
  }

  private final HttpServer server;
  private final Guard guard;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final ConcurrentSkipListMap<String, HttpHandler> mounts = new ConcurrentSkipListMap<>();
  private final CountDownLatch opened = new CountDownLatch(1);

  /** Takes the address. Requests wait for {@link #open}. Any but a loopback one needs a token. */
  public GuardedServer(InetSocketAddress address, Optional<String> token) throws IOException {
    if (token.isEmpty() && !address.getAddress().isLoopbackAddress()) {
      throw new BadInputException(
          "serving on %s needs a token, since others can reach it: give --token-file or set FROND_TOKEN"
              .formatted(address.getHostString()));
    }
    guard = new Guard(token);
    server = HttpServer.create(address, 0);
    server.createContext("/", this::serve);
    server.setExecutor(threads);
    server.start();
  }

  public InetSocketAddress address() {
    return server.getAddress();
  }

  /** Serves the paths that start with a prefix, unless a longer prefix has them. */
  public void mount(String prefix, HttpHandler handler) {
    mounts.put(prefix, handler);
  }

  /** Starts to answer. Call it once all is mounted, so that no early client is told "not found". */
  public void open() {
    opened.countDown();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
      exchange.getResponseHeaders().set("X-Frame-Options", "DENY");
      exchange.getResponseHeaders().set("Cross-Origin-Resource-Policy", "same-origin");
      exchange.getResponseHeaders().set("Cache-Control", "no-store");
      try {
        guard.check(exchange);
        opened.await();
        handlerFor(exchange.getRequestURI().getPath()).handle(exchange);
      } catch (InterruptedException closing) {
        Thread.currentThread().interrupt();
      } catch (HttpError refusal) {
        refuse(exchange, refusal.status(), "" + refusal.getMessage());
      } catch (BadInputException bad) {
        refuse(exchange, 400, "" + bad.getMessage());
      } catch (RuntimeException fault) {
        refuse(exchange, 500, "internal error: " + fault);
      }
    }
  }

  private HttpHandler handlerFor(String path) {
    return mounts.descendingMap().entrySet().stream()
        .filter(mount -> path.startsWith(mount.getKey()))
        .findFirst()
        .orElseThrow(() -> HttpError.notFound(path))
        .getValue();
  }

  private static void refuse(HttpExchange exchange, int status, String message) throws IOException {
    Exchanges.sendJson(exchange, status, new ErrorBody(status, message));
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
