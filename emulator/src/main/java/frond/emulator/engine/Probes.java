package frond.emulator.engine;

import frond.protocols.deadlock.query.KnotSearch;
import frond.protocols.deadlock.query.Signal;
import frond.routing.plan.Buffer;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Finds knots by messages between switches. Each buffer is a process of {@link KnotSearch}: it is
 * blocked while it is shut and none of its packets can leave, and any buffer that one of them waits
 * for can wake it. Messages cross the links as short control frames, which need no buffer.
 *
 * <p>So that a knot loses one packet and not one in each buffer, a buffer ignores the searches of
 * those with higher numbers, and a buffer drops only if its own query came back to it.
 */
final class Probes implements Recoverer.Detector {
  private static final int FRAME_BYTES = 64;

  private record Frame(long time, long serial, Prober from, Prober to, Signal signal) {}

  private final Engine engine;
  private final long timeout;
  private final Alarms alarms;
  private final int timer;
  private final Map<Buffer, Prober> byBuffer = new HashMap<>();
  private final List<Prober> byNumber = new ArrayList<>();
  private final PriorityQueue<Frame> frames =
      new PriorityQueue<>(Comparator.comparingLong(Frame::time).thenComparingLong(Frame::serial));
  private long framesSent;

  Probes(Engine engine, long timeout, Alarms alarms) {
    this.engine = engine;
    this.timeout = timeout;
    this.alarms = alarms;
    timer = engine.newTimer(this::receiveNext);
  }

  /** A knot has no buffer that nothing waits for, so only awaited ones need to search. */
  @Override
  public void poll(List<Jam.Wait> blocked) {
    blocked.stream()
        .flatMap(wait -> wait.choices().stream())
        .distinct()
        .filter(bank -> engine.now() - bank.changedAt >= timeout)
        .forEachOrdered(bank -> proberOf(bank).searchIfDue());
  }

  private Prober proberOf(Bank bank) {
    return byBuffer.computeIfAbsent(
        bank.address(),
        address -> {
          byNumber.add(new Prober(byNumber.size(), bank.pool, bank.level));
          return byNumber.get(byNumber.size() - 1);
        });
  }

  private void receiveNext() {
    Frame frame = frames.remove();
    frame.to().receive(frame.from(), frame.signal());
  }

  private List<Channel> channelsFrom(int node) {
    List<Channel> channels = new ArrayList<>();
    for (int port = 0; port < engine.fabric.topology.degree(node); port++) {
      channels.add(engine.fabric.out(node, port));
    }
    return channels;
  }

  /** One buffer's side of the searches. It looks at the buffer only when it has to act. */
  private final class Prober implements KnotSearch.Effects {
    private final int number;
    private final Pool pool;
    private final int level;
    private final KnotSearch search;
    private final Int2LongOpenHashMap timeToReach = new Int2LongOpenHashMap();
    private long blockedSince;
    private long nextSearchAt;
    private boolean queryCameBack;

    Prober(int number, Pool pool, int level) {
      this.number = number;
      this.pool = pool;
      this.level = level;
      search = new KnotSearch(number);
    }

    /** A new search voids the last, so each gets as long as the buffer has already waited. */
    void searchIfDue() {
      lookAtBuffer();
      if (search.isBlocked() && engine.now() >= nextSearchAt) {
        nextSearchAt = 2 * engine.now() - blockedSince;
        queryCameBack = false;
        search.initiate(this);
      }
    }

    void receive(Prober from, Signal signal) {
      if (signal.initiator() <= number) {
        lookAtBuffer();
        queryCameBack |= signal.initiator() == number && signal instanceof Signal.Query;
        search.receive(from.number, signal, this);
      }
    }

    private void lookAtBuffer() {
      Bank bank = pool.bank(level);
      if (search.isBlocked() && bank.changedAt == blockedSince) {
        return;
      }
      search.wake();
      // A buffer that changed in this very instant could change again unnoticed.
      if (engine.gate.isShut(bank) && bank.changedAt < engine.now()) {
        blockIfAllWait(bank);
      }
    }

    private void blockIfAllWait(Bank bank) {
      IntLinkedOpenHashSet awaited = new IntLinkedOpenHashSet();
      int waiting = 0;
      for (Channel channel : channelsFrom(pool.node)) {
        for (Packet queue = channel.firstQueue; queue != null; queue = queue.nextQueue) {
          int own = countIn(queue, bank);
          if (own > 0 && Jam.isBlocked(engine, channel, queue.nextClass)) {
            waiting += own;
            for (Bank choice : engine.fabric.choices(channel, queue.nextClass)) {
              awaited.add(meet(proberOf(choice), channel));
            }
          }
        }
      }
      if (waiting == bank.held) {
        search.block(awaited.toIntArray());
        blockedSince = bank.changedAt;
        nextSearchAt = 0;
      }
    }

    private static int countIn(Packet queue, Bank bank) {
      int count = 0;
      for (Packet packet = queue; packet != null; packet = packet.next) {
        count += packet.bank == bank ? 1 : 0;
      }
      return count;
    }

    private int meet(Prober neighbour, Channel channel) {
      long time = channel.delay + channel.timeToSend(FRAME_BYTES);
      timeToReach.put(neighbour.number, time);
      neighbour.timeToReach.put(number, time);
      return neighbour.number;
    }

    @Override
    public void send(int to, Signal signal) {
      long time = engine.now() + timeToReach.get(to);
      frames.add(new Frame(time, framesSent++, this, byNumber.get(to), signal));
      engine.setTimer(timer, time);
      alarms.countProbeMessage();
    }

    /** Drops as few packets as open the buffer: one, or under PFC enough to make it resume. */
    @Override
    public void deadlocked() {
      if (!queryCameBack) {
        return;
      }
      Bank bank = pool.bank(level);
      OptionalLong stuckSince = new Jam(engine).stuckSince(List.of(bank));
      List<Channel> channels = channelsFrom(pool.node);
      Set<Long> victims = new HashSet<>();
      channels.stream()
          .flatMap(channel -> channel.waiting().stream())
          .filter(packet -> packet.bank == bank)
          .limit(bank.held - engine.gate.keepsShut(bank) + 1L)
          .forEach(packet -> victims.add(packet.id));
      for (Channel channel : channels) {
        engine.dropWaiting(channel, packet -> victims.contains(packet.id), DropCause.VICTIM);
      }
      alarms.raise(engine.now(), stuckSince, victims.size());
    }
  }
}
