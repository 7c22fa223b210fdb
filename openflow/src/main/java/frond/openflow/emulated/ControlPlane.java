package frond.openflow.emulated;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import frond.openflow.emulated.datapath.Datapath;
import frond.openflow.wire.EventLoops;
import frond.topologies.support.BadInputException;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.NetUtil;
import java.net.ConnectException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * All switches' connections to the controller. They are served on a thread of their own, so that
 * the switches answer however busy the emulator is. Whoever touches a switch or a host holds this
 * object's monitor.
 */
@SuppressWarnings("FutureReturnValueIgnored") // nothing waits for a timer or a close
final class ControlPlane implements AutoCloseable {
  /** For a controller that was started together with the emulator. */
  private static final Duration START_UP = Duration.ofSeconds(5);

  private static final Duration BETWEEN_ATTEMPTS = Duration.ofMillis(100);
  private static final long MILLISECONDS_BETWEEN_EXPIRIES = 100;
  private static final long MILLISECONDS_BETWEEN_POLLS = 10;

  private final ControllerSettings settings;
  private final EventLoopGroup thread = EventLoops.single("switches");
  private final Map<Datapath, Channel> channels = new HashMap<>();
  private volatile @Nullable RuntimeException failure;
  private volatile long heardAt = System.nanoTime();

  ControlPlane(ControllerSettings settings) {
    this.settings = settings;
    long period = MILLISECONDS_BETWEEN_EXPIRIES;
    thread.scheduleWithFixedDelay(this::expireRules, period, period, MILLISECONDS);
  }

  private synchronized void expireRules() {
    long now = System.nanoTime();
    channels.keySet().forEach(datapath -> datapath.expireRules(now));
  }

  /** Returns once the controller has asked each switch who it is. Do not hold the monitor. */
  void connect(Collection<Datapath> switches) {
    long start = System.nanoTime();
    for (Datapath datapath : switches) {
      Channel channel = open(datapath, start);
      synchronized (this) {
        channels.put(datapath, channel);
      }
    }
    if (!poll(() -> switches.stream().allMatch(Datapath::isKnown), settings.timeout())) {
      throw error(
          "accepted the connection, but did not finish the OpenFlow handshake in "
              + settings.timeoutText());
    }
  }

  private Channel open(Datapath datapath, long start) {
    long retryFor = Math.min(START_UP.toNanos(), settings.timeout().toNanos());
    int timeout = (int) Math.min(Integer.MAX_VALUE, Math.max(1, settings.timeout().toMillis()));
    while (true) {
      check();
      ChannelFuture attempt =
          new Bootstrap()
              .group(thread)
              .channel(NioSocketChannel.class)
              .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, timeout)
              .option(ChannelOption.WRITE_BUFFER_WATER_MARK, EventLoops.BACKLOG)
              .handler(new Connection(datapath, this))
              .connect(settings.address())
              .awaitUninterruptibly();
      Throwable cause = attempt.cause();
      if (cause == null) {
        return attempt.channel();
      }
      if (!(cause instanceof ConnectException) || System.nanoTime() - start > retryFor) {
        check();
        throw error("cannot be reached by switch %s: %s".formatted(datapath.name(), root(cause)));
      }
      sleep(BETWEEN_ATTEMPTS);
    }
  }

  private static String root(Throwable thrown) {
    Throwable cause = thrown.getCause();
    return cause == null ? String.valueOf(thrown.getMessage()) : root(cause);
  }

  /** Cuts a switch off, and has it forget its rules. */
  synchronized void powerOff(Datapath datapath) {
    datapath.reset();
    Channel channel = channels.remove(datapath);
    if (channel != null) {
      channel.attr(Connection.ABANDONED).set(true);
      channel.close();
    }
  }

  /** The one error that says what the controller did. */
  BadInputException error(String offence) {
    String address = NetUtil.toSocketAddressString(settings.address());
    return new BadInputException("the controller at " + address + " " + offence);
  }

  /** Ends the run, unless something else has. */
  synchronized void fail(RuntimeException cause) {
    if (failure == null) {
      failure = cause;
    }
    notifyAll();
  }

  /** Throws what has ended the run, if anything has. */
  void check() {
    RuntimeException cause = failure;
    if (cause != null) {
      throw cause;
    }
  }

  synchronized void heard() {
    heardAt = System.nanoTime();
    notifyAll();
  }

  /** The {@link System#nanoTime} of the controller's last message. */
  long heardAt() {
    return heardAt;
  }

  /** Waits for an answer, testing for it after every message. False if none came in time. */
  synchronized boolean await(BooleanSupplier answered, Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    try {
      for (check(); !answered.getAsBoolean(); check()) {
        long left = deadline - System.nanoTime();
        if (left <= 0) {
          return false;
        }
        NANOSECONDS.timedWait(this, left);
      }
      return true;
    } catch (InterruptedException e) {
      throw cancelled();
    }
  }

  /** The same for a long wait, testing only now and then. Do not hold the monitor. */
  boolean poll(BooleanSupplier done, Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    try {
      while (!await(done, Duration.ZERO)) {
        if (System.nanoTime() - deadline >= 0) {
          return false;
        }
        Thread.sleep(MILLISECONDS_BETWEEN_POLLS);
      }
      return true;
    } catch (InterruptedException e) {
      throw cancelled();
    }
  }

  void sleep(Duration time) {
    poll(() -> false, time);
  }

  /** Serves the controller for the time that the settings give. It may leave sooner. */
  void linger() {
    long deadline = System.nanoTime() + settings.linger().toNanos();
    try {
      while (failure == null && deadline - System.nanoTime() > 0) {
        Thread.sleep(MILLISECONDS_BETWEEN_POLLS);
      }
    } catch (InterruptedException e) {
      throw cancelled();
    }
  }

  private static CancellationException cancelled() {
    Thread.currentThread().interrupt();
    return new CancellationException("interrupted while waiting for the controller");
  }

  @Override
  public void close() {
    thread.shutdownGracefully(0, 0, MILLISECONDS).awaitUninterruptibly();
  }
}
