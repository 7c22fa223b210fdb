package frond.emulator.engine;

import frond.plan.Buffer;
import frond.protocols.deadlock.query.KnotSearch;
import frond.protocols.deadlock.query.Signal;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.PriorityQueue;

/**
 * Finds knots by messages between switches. Each buffer is a process of {@link KnotSearch}: it is
 * blocked while it is shut and none of its packets can leave, and any buffer that one of them waits
 * for can wake it. Messages cross the links as short control frames, which need no buffer.
 *
 * <p>So that a knot loses one packet and not one in each buffer, a buffer ignores the searches of
 * those that blocked before it, and drops only if the replies show it to be in the knot itself.
 */
final class Probes implements Recoverer.Detector {
  private static final int FRAME_BYTES = 64;

  private record Frame(
      long time, long serial, Prober from, Prober to, Signal signal, Survey survey) {}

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
    for (Jam.Wait wait : blocked) {
      for (Bank bank : wait.choices()) {
        if (engine.now() - bank.changedAt >= timeout) {
          proberOf(bank).searchIfDue();
        }
      }
    }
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
    frame.to().receive(frame);
  }

  /** Drops as few packets as open the buffer: one, or under PFC enough to make it resume. */
  private void dropVictims(Bank bank) {
    OptionalLong stuckSince = Jam.aheadOf(bank, engine).stuckSince(List.of(bank));
    int needed = bank.held - engine.gate.keepsShut(bank) + 1;
    List<Packet> victims = new ArrayList<>();
    for (Channel channel : engine.fabric.outOf(bank.pool.node)) {
      victims.addAll(
          channel.withdraw(
              queue -> Holders.of(queue).packetsIn(bank) > 0,
              packet -> packet.bank == bank,
              needed - victims.size()));
    }
    engine.dropAll(victims, DropCause.VICTIM);
    alarms.raise(engine.now(), stuckSince, victims.size());
  }

  /** One buffer's side of the searches. It looks at the buffer only when it has to act. */
  private final class Prober {
    private final int number;
    private final Pool pool;
    private final int level;
    private final KnotSearch search;
    private final Int2LongOpenHashMap timeToReach = new Int2LongOpenHashMap();
    private long blockedSince;
    private long nextSearchAt;

    Prober(int number, Pool pool, int level) {
      this.number = number;
      this.pool = pool;
      this.level = level;
      search = new KnotSearch(number);
    }

    /**
     * One search is enough unless it met a pause that was still on its way. A new one voids the
     * last, so each gets as long as the buffer has already waited.
     */
    void searchIfDue() {
      if (isBlocked() && engine.now() >= nextSearchAt) {
        nextSearchAt = 2 * engine.now() - blockedSince;
        search.initiate(effects(new Survey(number, blockedSince)));
      }
    }

    void receive(Frame frame) {
      if (isBlocked() && frame.survey().outranks(number, blockedSince)) {
        search.receive(frame.from().number, frame.signal(), effects(frame.survey()));
      }
    }

    private KnotSearch.Effects effects(Survey survey) {
      return new KnotSearch.Effects() {
        @Override
        public void send(int to, Signal signal) {
          if (signal instanceof Signal.Query) {
            survey.addWait(number, to);
          }
          long time = engine.now() + timeToReach.get(to);
          frames.add(new Frame(time, framesSent++, Prober.this, byNumber.get(to), signal, survey));
          engine.setTimer(timer, time);
          alarms.countProbeMessage();
        }

        @Override
        public void deadlocked() {
          if (survey.allLeadBack()) {
            dropVictims(pool.bank(level));
          }
        }
      };
    }

    private boolean isBlocked() {
      Bank bank = pool.bank(level);
      if (!search.isBlocked() || bank.changedAt != blockedSince) {
        search.wake();
        // A buffer that changed in this very instant could change again unnoticed.
        if (engine.gate.isShut(bank) && bank.changedAt < engine.now()) {
          blockIfAllWait(bank);
        }
      }
      return search.isBlocked();
    }

    private void blockIfAllWait(Bank bank) {
      IntLinkedOpenHashSet awaited = new IntLinkedOpenHashSet();
      int waiting = 0;
      for (Jam.Wait wait : Jam.blockedQueuesIn(bank, engine)) {
        waiting += wait.holders().packetsIn(bank);
        for (Bank choice : wait.choices()) {
          awaited.add(meet(proberOf(choice), wait.channel()));
        }
      }
      if (waiting == bank.held) {
        search.block(awaited.toIntArray());
        blockedSince = bank.changedAt;
        nextSearchAt = 0;
      }
    }

    private int meet(Prober neighbour, Channel channel) {
      long time = channel.delay + channel.timeToSend(FRAME_BYTES);
      timeToReach.put(neighbour.number, time);
      neighbour.timeToReach.put(number, time);
      return neighbour.number;
    }
  }
}
