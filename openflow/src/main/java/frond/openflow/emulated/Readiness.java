package frond.openflow.emulated;

import frond.openflow.emulated.network.DryRun;
import frond.openflow.emulated.network.Host;
import frond.openflow.emulated.network.Network;
import frond.openflow.emulated.network.Tracer;
import frond.openflow.emulated.network.Tracer.Trace;
import frond.openflow.flow.Frame;
import frond.topologies.support.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * Waits until the controller has programmed the network: hosts have found each other by ARP, rules
 * alone take their packets there, and no rule has changed for a while. Meanwhile the hosts keep
 * trying, since many controllers install a rule only when a packet needs it.
 */
final class Readiness {
  /** All pairs of up to 64 hosts. A larger network is judged by about so many. */
  private static final int SAMPLE = 4096;

  private static final int FEWEST_TARGETS = 4;

  /** So many hosts try at once, and the next only after a lull, to spare a slow controller. */
  private static final int BATCH = 128;

  private static final Duration LULL = Duration.ofMillis(20);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

  /** What was still amiss at the time-out, and whether rules served no pair at all. */
  record Shortfall(String description, boolean total) {}

  private record Pair(Host source, Host target) {}

  private final Network network;
  private final ControlPlane plane;
  private final ControllerSettings settings;
  private final Progress progress;
  private final Tracer tracer;
  private final long start = System.nanoTime();
  private final List<Pair> pairs = new ArrayList<>();

  /** One wait, whose time starts now. */
  Readiness(Network network, ControlPlane plane, ControllerSettings settings, Progress progress) {
    this.network = network;
    this.plane = plane;
    this.settings = settings;
    this.progress = progress;
    tracer = new Tracer(network.cabling());
    List<Host> hosts = network.cabling().hosts();
    int others = hosts.size() - 1;
    int targets = Math.min(others, Math.max(FEWEST_TARGETS, SAMPLE / Math.max(1, hosts.size())));
    for (int target = 0; target < targets; target++) {
      for (int at = 0; at < hosts.size(); at++) {
        int ahead = 1 + target * others / targets;
        pairs.add(new Pair(hosts.get(at), hosts.get((at + ahead) % hosts.size())));
      }
    }
    pairs.removeIf(pair -> !network.cabling().connects(pair.source(), pair.target()));
  }

  /** For a new network, whose hosts announce themselves once its first rules are in. */
  Optional<Shortfall> awaitStart() {
    if (pairs.isEmpty()) {
      return Optional.empty();
    }
    if (!plane.poll(() -> network.ruleCount() > 0, timeLeft())) {
      return Optional.of(new Shortfall("no switch has a rule", /* total= */ true));
    }
    Duration moment = settings.quiet().dividedBy(4);
    plane.poll(() -> havePassed(moment, start, network.changedAt()), timeLeft().dividedBy(4));
    announce(network.cabling().hosts());
    // Asking sooner would only keep a controller from its planning.
    plane.poll(this::isQuiet, timeLeft().dividedBy(2));
    return await();
  }

  Optional<Shortfall> await() {
    Duration pause = FIRST_PAUSE;
    boolean isRetry = false;
    while (true) {
      List<Pair> waiting;
      synchronized (plane) {
        waiting = pairs.stream().filter(pair -> !isServed(pair)).toList();
        if (waiting.isEmpty() && isQuiet()) {
          return Optional.empty();
        }
        if (timeLeft().isNegative()) {
          return Optional.of(shortfall(waiting));
        }
      }
      progress.report("waiting for the controller", pairs.size() - waiting.size(), pairs.size());
      if (waiting.isEmpty()) {
        plane.poll(this::isQuiet, timeLeft());
      } else {
        if (isRetry) {
          announce(waiting.stream().map(Pair::target).distinct().toList());
        }
        isRetry = true;
        inBatches(waiting, this::tryAgain);
        plane.sleep(least(pause, timeLeft()));
        pause = least(pause.multipliedBy(2), LONGEST_PAUSE);
      }
    }
  }

  /**
   * Sends a packet for every pair that still needs the controller, as far as time allows. A
   * controller may install a rule only for the hosts that talk, and the sample does not have all.
   */
  void exerciseEveryPair() {
    boolean asked = false;
    DryRun packets = new DryRun(network.cabling());
    List<Host> hosts = network.cabling().hosts();
    for (int at = 0; at < hosts.size() && !timeLeft().isNegative(); at++) {
      progress.report("asking for every route", at, hosts.size());
      Host source = hosts.get(at);
      List<Frame> unserved = new ArrayList<>();
      synchronized (plane) {
        for (Host target : hosts) {
          packets
              .packet(source.node(), target.node())
              .filter(frame -> !target.equals(source))
              .filter(
                  frame ->
                      tracer.trace(source.attachment(), frame, target).end()
                          == Tracer.End.WITH_CONTROLLER)
              .ifPresent(unserved::add);
        }
      }
      asked |= !unserved.isEmpty();
      inBatches(unserved, frame -> network.send(source, frame));
    }
    if (asked) {
      plane.poll(this::isQuiet, timeLeft());
    }
  }

  /** A controller that has missed this must search all ports for the host whenever one asks. */
  private void announce(List<Host> hosts) {
    inBatches(hosts, host -> network.send(host, host.question(host)));
  }

  private boolean isServed(Pair pair) {
    return trace(pair).filter(trace -> trace.end() == Tracer.End.DELIVERED).isPresent();
  }

  /** Empty while the source does not know the target's address. */
  private Optional<Trace> trace(Pair pair) {
    return probe(pair).map(probe -> tracer.trace(pair.source().attachment(), probe, pair.target()));
  }

  private static Optional<Frame> probe(Pair pair) {
    OptionalLong mac = pair.source().macOf(pair.target());
    return mac.isEmpty()
        ? Optional.empty()
        : Optional.of(pair.source().packet(pair.target(), mac.getAsLong(), 0, 0));
  }

  /** A packet that the rules lose may have a stale address, so its host asks again. */
  private void tryAgain(Pair pair) {
    Tracer.End end = trace(pair).map(Trace::end).orElse(Tracer.End.DROPPED);
    if (end == Tracer.End.WITH_CONTROLLER) {
      network.send(pair.source(), probe(pair).orElseThrow());
    } else if (end != Tracer.End.DELIVERED && !settings.staticArp()) {
      network.send(pair.source(), pair.source().question(pair.target()));
    }
  }

  private <T> void inBatches(List<T> all, Consumer<T> send) {
    for (int from = 0; from < all.size() && !timeLeft().isNegative(); from += BATCH) {
      synchronized (plane) {
        all.subList(from, Math.min(all.size(), from + BATCH)).forEach(send);
      }
      long sentAt = System.nanoTime();
      plane.poll(() -> havePassed(LULL, sentAt, plane.heardAt()), LONGEST_PAUSE);
    }
  }

  private Shortfall shortfall(List<Pair> waiting) {
    if (waiting.isEmpty()) {
      return new Shortfall("the rules deliver, but are still changing", /* total= */ false);
    }
    Pair first = waiting.get(0);
    String source = first.source().name();
    String target = first.target().name();
    String example =
        trace(first)
            .map(trace -> "a packet from %s to %s %s".formatted(source, target, trace.describe()))
            .orElse("%s gets no ARP reply from %s (see --static-arp)".formatted(source, target));
    return new Shortfall(
        "its rules serve %,d of %,d pairs of hosts; %s"
            .formatted(pairs.size() - waiting.size(), pairs.size(), example),
        waiting.size() == pairs.size());
  }

  private boolean isQuiet() {
    return havePassed(settings.quiet(), start, network.changedAt());
  }

  private static boolean havePassed(Duration time, long since, long andSince) {
    long now = System.nanoTime();
    return Math.min(now - since, now - andSince) >= time.toNanos();
  }

  private Duration timeLeft() {
    return settings.timeout().minusNanos(System.nanoTime() - start);
  }

  private static Duration least(Duration a, Duration b) {
    return a.compareTo(b) < 0 ? a : b;
  }
}
