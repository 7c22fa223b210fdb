package frond.emulator.engine;

import frond.emulator.engine.Recoverer.Alarms;
import frond.plan.Buffer;
import frond.protocols.deadlock.query.KnotSearch;
import frond.protocols.deadlock.query.Signal;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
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
      long time, long serial, Prober from, Prober to, Signal signal, Round round) {}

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
  public void poll(List<DeadlockAnalysis.Wait> blocked) {
    for (DeadlockAnalysis.Wait wait : blocked) {
      for (LaneBuffer buffer : wait.choices()) {
        if (engine.now() - buffer.changedAt >= timeout) {
          proberOf(buffer).searchIfDue();
        }
      }
    }
  }

  private Prober proberOf(LaneBuffer buffer) {
    return byBuffer.computeIfAbsent(
        buffer.address(),
        address -> {
          byNumber.add(new Prober(byNumber.size(), buffer.pool, buffer.lane));
          return byNumber.get(byNumber.size() - 1);
        });
  }

  private void receiveNext() {
    Frame frame = frames.remove();
    frame.to().receive(frame);
  }

  /** Drops as few packets as open the buffer: one, or under PFC enough to make it resume. */
  private void dropVictims(LaneBuffer buffer) {
    OptionalLong stuckSince = DeadlockAnalysis.aheadOf(buffer, engine).stuckSince(List.of(buffer));
    int needed = buffer.held - engine.flowControl.keepsShut(buffer) + 1;
    List<Packet> victims = new ArrayList<>();
    for (Channel channel : engine.fabric.outOf(buffer.pool.node)) {
      victims.addAll(
          channel.withdraw(
              queue -> QueueOccupancy.of(queue).packetsIn(buffer) > 0,
              packet -> packet.buffer == buffer,
              needed - victims.size()));
    }
    engine.dropAll(victims, DropCause.VICTIM);
    alarms.raise(engine.now(), stuckSince, victims.size());
  }

  /** One buffer's side of the searches. It looks at the buffer only when it has to act. */
  private final class Prober {
    private final int number;
    private final Pool pool;
    private final int lane;
    private final KnotSearch search;
    private final Int2LongOpenHashMap timeToReach = new Int2LongOpenHashMap();
    private long blockedSince;
    private long nextSearchAt;

    Prober(int number, Pool pool, int lane) {
      this.number = number;
      this.pool = pool;
      this.lane = lane;
      search = new KnotSearch(number);
    }

    /**
     * One search is enough unless it met a pause that was still on its way. A new one voids the
     * last, so each gets as long as the buffer has already waited.
     */
    void searchIfDue() {
      if (isBlocked() && engine.now() >= nextSearchAt) {
        nextSearchAt = 2 * engine.now() - blockedSince;
        search.initiate(effects(new Round(number, blockedSince)));
      }
    }

    void receive(Frame frame) {
      if (isBlocked() && frame.round().outranks(number, blockedSince)) {
        search.receive(frame.from().number, frame.signal(), effects(frame.round()));
      }
    }

    private KnotSearch.Effects effects(Round round) {
      return new KnotSearch.Effects() {
        @Override
        public void send(int to, Signal signal) {
          if (signal instanceof Signal.Query) {
            round.addWait(number, to);
          }
          long time = engine.now() + timeToReach.get(to);
          frames.add(new Frame(time, framesSent++, Prober.this, byNumber.get(to), signal, round));
          engine.setTimer(timer, time);
          alarms.countProbeMessage();
        }

        @Override
        public void deadlocked() {
          if (round.allLeadBack()) {
            dropVictims(pool.buffer(lane));
          }
        }
      };
    }

    private boolean isBlocked() {
      LaneBuffer buffer = pool.buffer(lane);
      if (!search.isBlocked() || buffer.changedAt != blockedSince) {
        search.wake();
        // A buffer that changed in this very instant could change again unnoticed.
        if (engine.flowControl.isShut(buffer) && buffer.changedAt < engine.now()) {
          blockIfAllWait(buffer);
        }
      }
      return search.isBlocked();
    }

    private void blockIfAllWait(LaneBuffer buffer) {
      IntLinkedOpenHashSet awaited = new IntLinkedOpenHashSet();
      int waiting = 0;
      for (DeadlockAnalysis.Wait wait : DeadlockAnalysis.blockedQueuesIn(buffer, engine)) {
        waiting += wait.occupancy().packetsIn(buffer);
        for (LaneBuffer choice : wait.choices()) {
          awaited.add(meet(proberOf(choice), wait.channel()));
        }
      }
      if (waiting == buffer.held) {
        search.block(awaited.toIntArray());
        blockedSince = buffer.changedAt;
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

  /**
   * What the frames of one search carry: its rank on the way out, and the waits on the way back.
   */
  private static final class Round {
    private final int initiator;
    private final long blockedSince;
    private final Int2ObjectOpenHashMap<IntList> waiters = new Int2ObjectOpenHashMap<>();

    Round(int initiator, long blockedSince) {
      this.initiator = initiator;
      this.blockedSince = blockedSince;
    }

    /** The buffer that blocked last ranks highest, since it is the one that closed the knot. */
    boolean outranks(int buffer, long itsBlockedSince) {
      return blockedSince == itsBlockedSince ? initiator <= buffer : blockedSince > itsBlockedSince;
    }

    void addWait(int waiter, int awaited) {
      waiters.computeIfAbsent(awaited, first -> new IntArrayList(2)).add(waiter);
    }

    /**
     * Whether all that the initiator waits for wait for it too; if not, it is only behind a knot.
     */
    boolean allLeadBack() {
      IntSet found = new IntOpenHashSet(new int[] {initiator});
      IntArrayList open = IntArrayList.of(initiator);
      while (!open.isEmpty()) {
        waiters
            .getOrDefault(open.popInt(), IntList.of())
            .intStream()
            .filter(found::add)
            .forEach(open::add);
      }
      return found.containsAll(waiters.keySet());
    }
  }
}
