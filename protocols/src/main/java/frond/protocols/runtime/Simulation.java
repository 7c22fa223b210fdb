package frond.protocols.runtime;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run: a process at each node of a network, stepped in the order that a schedule picks. */
public final class Simulation<M> implements GlobalState<M> {
  private final Network network;
  private final List<? extends Actor<M>> actors;
  private final Schedule schedule;
  private final Events events;
  private final Outages outages = new Outages();
  private final Outbox<M> outbox = new Effects();
  private final int[] chainLengths; // by node: the longest chain of messages that has ended there
  private @Nullable Recorder<M> recorder;
  private @Nullable Explainer explainer;
  private int current;
  private Kind currentKind = Kind.START;
  private long messages;
  private long timers;
  private int rounds;

  /** The processes are listed by node. */
  public Simulation(Network network, List<? extends Actor<M>> actors, Schedule schedule) {
    if (actors.size() != network.size()) {
      throw new IllegalArgumentException(
          actors.size() + " processes, " + network.size() + " nodes");
    }
    this.network = network;
    this.actors = actors;
    this.schedule = schedule;
    events = schedule.events;
    chainLengths = new int[actors.size()];
  }

  /** Has the steps written down. Call it before the first. */
  public void recordWith(Recorder<M> newRecorder) {
    recorder = newRecorder;
    explainer = newRecorder.explainer();
  }

  /** Starts every process and steps until nothing is left to happen, which may be never. */
  public Simulation<M> run() {
    for (int node = 0; node < actors.size(); node++) {
      start(node);
    }
    boolean more = true;
    while (more) {
      more = step();
    }
    return this;
  }

  /** Starts one process. All must be started before the first {@link #step}. */
  public void start(int node) {
    current = node;
    beginLocal(Kind.START, null, List.of());
    actors.get(node).start(outbox);
  }

  /** Takes the next step, or returns false if there is none. */
  public boolean step() {
    int slot = schedule.next();
    if (slot == Events.NONE) {
      return false;
    }
    current = events.node(slot);
    Kind kind = events.kind(slot);
    if (kind == Kind.RECEIVE) {
      deliver(slot);
    } else if (kind == Kind.TIMEOUT) {
      M alarm = message(slot);
      events.free(slot);
      beginLocal(kind, alarm, List.of());
      actors.get(current).timeout(alarm, outbox);
    } else if (kind.isIncident()) {
      Incident incident = (Incident) events.payload(slot);
      events.free(slot);
      suffer(incident);
    } else {
      tellOfPort(kind, slot);
    }
    return true;
  }

  private void deliver(int slot) {
    int node = current;
    int port = events.port(slot);
    int round = events.round(slot);
    M message = message(slot);
    Kind fate = outages.any() && !canArrive(node, port) ? Kind.DROP : schedule.fate();
    beginArrival(fate, port, message, slot);
    if (fate == Kind.DUPLICATE) {
      schedule.addArrival(slot);
    } else {
      events.free(slot);
    }
    if (fate == Kind.RECEIVE || fate == Kind.DUPLICATE) {
      chainLengths[node] = Math.max(chainLengths[node], round);
      rounds = Math.max(rounds, round);
      actors.get(node).receive(port, message, outbox);
    }
  }

  /** What a node sent before it crashed still arrives. */
  private boolean canArrive(int node, int port) {
    return outages.isUp(node) && outages.joins(node, network.neighbour(node, port));
  }

  private void tellOfPort(Kind news, int slot) {
    int port = events.port(slot);
    events.free(slot);
    beginArrival(isUp(current) ? news : Kind.DROP, port, null, slot);
    if (isUp(current) && actors.get(current) instanceof PortWatcher<M> watcher) {
      if (news == Kind.PORT_DOWN) {
        watcher.portDown(port, outbox);
      } else {
        watcher.portUp(port, outbox);
      }
    }
  }

  private void suffer(Incident incident) {
    beginLocal(incident.kind(), null, incident.nodes());
    boolean wasUp = isUp(current);
    // Every link that changes has an end among these, and no link has two.
    List<Integer> ends =
        incident.kind() == Kind.CUT || incident.kind() == Kind.MEND
            ? List.of(current)
            : incident.nodes();
    List<BitSet> before = ends.stream().map(this::openPorts).toList();
    outages.apply(incident);
    for (int at = 0; at < ends.size(); at++) {
      int node = ends.get(at);
      BitSet changed = openPorts(node);
      changed.xor(before.get(at));
      for (int port : changed.stream().toArray()) {
        sendNews(network.neighbour(node, port), network.farPort(node, port));
        if (incident.kind() != Kind.RESTART) {
          sendNews(node, port);
        }
      }
    }
    if (wasUp && !isUp(current)) {
      schedule.cancelTimers(current);
    } else if (!wasUp && isUp(current)) {
      revive();
    }
  }

  /** News from before the crash may still be on its way, so every port gets fresh news. */
  private void revive() {
    for (int port = 0; port < network.ports(current); port++) {
      if (network.neighbour(current, port) != current) {
        sendNews(current, port);
      }
    }
    actors.get(current).restart(outbox);
  }

  private BitSet openPorts(int node) {
    BitSet open = new BitSet();
    for (int port = 0; port < network.ports(node); port++) {
      open.set(port, network.neighbour(node, port) != node && isOpen(node, port));
    }
    return open;
  }

  private void sendNews(int node, int port) {
    if (isUp(node) && actors.get(node) instanceof PortWatcher) {
      Kind news = isOpen(node, port) ? Kind.PORT_UP : Kind.PORT_DOWN;
      schedule.addArrival(events.add(news, node, port, news, 0));
    }
  }

  private void beginLocal(Kind kind, @Nullable M alarm, List<Integer> group) {
    currentKind = kind;
    if (recorder != null && !recorder.local(now(), kind, current, alarm, group)) {
      recorder = null;
    }
  }

  private void beginArrival(Kind kind, int port, @Nullable M message, int slot) {
    currentKind = kind;
    if (recorder != null && !recorder.arrival(now(), kind, current, port, message, slot)) {
      recorder = null;
    }
  }

  @SuppressWarnings("unchecked") // only the outbox adds messages and alarms
  private M message(int slot) {
    return (M) events.payload(slot);
  }

  /** The timers set so far. */
  public long timers() {
    return timers;
  }

  /** The most events that have waited at once. */
  public int peakBacklog() {
    return events.peak();
  }

  @Override
  public int lastNode() {
    return current;
  }

  @Override
  public Kind lastKind() {
    return currentKind;
  }

  @Override
  public long now() {
    return schedule.now();
  }

  @Override
  public boolean isUp(int node) {
    return outages.isUp(node);
  }

  @Override
  public boolean isOpen(int node, int port) {
    return !outages.any() || (canArrive(node, port) && isUp(network.neighbour(node, port)));
  }

  @Override
  public long messages() {
    return messages;
  }

  @Override
  public int rounds() {
    return rounds;
  }

  @Override
  public List<InFlight<M>> inFlight() {
    List<InFlight<M>> all = new ArrayList<>();
    for (int slot = 0; slot < events.peak(); slot++) {
      if (events.isTaken(slot) && events.kind(slot) == Kind.RECEIVE) {
        int to = events.node(slot);
        all.add(new InFlight<>(network.neighbour(to, events.port(slot)), to, message(slot)));
      }
    }
    return all;
  }

  /** The outbox of whichever process is taking its step. */
  private final class Effects implements Outbox<M> {
    @Override
    public int ports() {
      return network.ports(current);
    }

    @Override
    public void send(int port, M message) {
      int from = current;
      if (port < 0 || port >= network.ports(from)) {
        throw new IllegalArgumentException(network.name(from) + " has no port " + port);
      }
      int to = network.neighbour(from, port);
      int slot =
          events.add(
              Kind.RECEIVE, to, network.farPort(from, port), message, chainLengths[from] + 1);
      schedule.addArrival(slot);
      messages++;
      if (recorder != null) {
        recorder.sent(slot, to, message);
      }
    }

    @Override
    public void setTimer(long ticks, M alarm) {
      if (ticks < 0) {
        throw new IllegalArgumentException("a timer of " + ticks + " ticks");
      }
      schedule.addTimer(events.add(Kind.TIMEOUT, current, 0, alarm, 0), ticks);
      timers++;
    }

    @Override
    public void cancelTimers() {
      schedule.cancelTimers(current);
    }

    @Override
    public void note(Supplier<String> text) {
      if (recorder != null) {
        recorder.note(text);
      }
    }

    @Override
    public void explain(Function<Notation, String> reason) {
      if (explainer != null && recorder != null) {
        explainer.explain(current, reason);
      }
    }
  }
}
