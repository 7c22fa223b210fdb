package frond.emulator.engine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The packets that can never move, read from the engine's state at one moment. A packet is stuck if
 * all the buffers that it may take are stuck, and a buffer is stuck if its stuck packets are enough
 * to keep it shut. This starts from all that is blocked now, and frees what does not meet that.
 */
final class DeadlockAnalysis {
  /** A queue whose packets wait for a channel, and for any one of {@code choices}. */
  record Wait(Channel channel, Packet head, List<LaneBuffer> choices) {
    QueueOccupancy occupancy() {
      return QueueOccupancy.of(head);
    }
  }

  private final Engine engine;
  private final List<Wait> waits;
  private final Map<LaneBuffer, Integer> blockedIn = new HashMap<>();
  private final Map<LaneBuffer, Set<LaneBuffer>> awaited =
      new HashMap<>(); // filled when first needed
  private final boolean[] freed; // by index in waits

  /** Judges these blocked queues, which must include all in the buffers that they wait for. */
  DeadlockAnalysis(Engine engine, List<Wait> waits) {
    this.engine = engine;
    this.waits = waits;
    freed = new boolean[waits.size()];
    Map<LaneBuffer, List<Integer>> waiters = new HashMap<>();
    for (int index = 0; index < waits.size(); index++) {
      count(waits.get(index), 1, new ArrayDeque<>(0));
      for (LaneBuffer choice : waits.get(index).choices()) {
        waiters.computeIfAbsent(choice, buffer -> new ArrayList<>()).add(index);
      }
    }
    // The order in which buffers are freed does not change what is left.
    Deque<LaneBuffer> opening = new ArrayDeque<>();
    waiters.keySet().stream().filter(buffer -> !isStuck(buffer)).forEach(opening::add);
    while (!opening.isEmpty()) {
      for (int index : waiters.getOrDefault(opening.pop(), List.of())) {
        if (!freed[index]) {
          freed[index] = true;
          count(waits.get(index), -1, opening);
        }
      }
    }
  }

  /** Only as much as decides whether this buffer is stuck: what it waits for, and so on. */
  static DeadlockAnalysis aheadOf(LaneBuffer start, Engine engine) {
    Map<Packet, Wait> byHead = new LinkedHashMap<>();
    Set<LaneBuffer> seen = new HashSet<>(List.of(start));
    Deque<LaneBuffer> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      for (Wait wait : blockedQueuesIn(open.pop(), engine)) {
        byHead.put(wait.head(), wait);
        wait.choices().stream().filter(seen::add).forEach(open::add);
      }
    }
    return new DeadlockAnalysis(engine, List.copyOf(byHead.values()));
  }

  /** The queues that find all their choices shut, in order of channel. */
  static List<Wait> blockedQueues(Engine engine) {
    return blockedQueuesFor(Arrays.asList(engine.fabric.channels), engine);
  }

  /** Those of them that have a packet in this buffer. */
  static List<Wait> blockedQueuesIn(LaneBuffer buffer, Engine engine) {
    List<Wait> blocked = blockedQueuesFor(engine.fabric.outOf(buffer.pool.node), engine);
    blocked.removeIf(wait -> wait.occupancy().packetsIn(buffer) == 0);
    return blocked;
  }

  private static List<Wait> blockedQueuesFor(List<Channel> channels, Engine engine) {
    List<Wait> blocked = new ArrayList<>();
    for (Channel channel : channels) {
      for (Packet head = channel.firstQueue; head != null; head = head.nextQueue) {
        if (isBlocked(engine, channel, head.nextLane)) {
          blocked.add(new Wait(channel, head, engine.fabric.choices(channel, head.nextLane)));
        }
      }
    }
    return blocked;
  }

  private static boolean isBlocked(Engine engine, Channel channel, int highest) {
    for (int lane = highest; lane >= engine.fabric.lowestLane(highest); lane--) {
      if (!engine.flowControl.isShut(channel.buffer(lane))) {
        return false;
      }
    }
    return true;
  }

  /** Adds a queue's packets to their buffers' counts, or with a sign of -1 takes them off. */
  private void count(Wait wait, int sign, Deque<LaneBuffer> opening) {
    QueueOccupancy occupancy = wait.occupancy();
    for (LaneBuffer buffer : occupancy.buffers()) {
      if (engine.flowControl.isShut(buffer)) {
        boolean wasStuck = isStuck(buffer);
        blockedIn.merge(buffer, sign * occupancy.packetsIn(buffer), Integer::sum);
        if (wasStuck && !isStuck(buffer)) {
          opening.add(buffer);
        }
      }
    }
  }

  private boolean isStuck(LaneBuffer buffer) {
    return blockedIn.getOrDefault(buffer, 0) >= engine.flowControl.keepsShut(buffer);
  }

  private List<Wait> stuckWaits() {
    return IntStream.range(0, freed.length).filter(at -> !freed[at]).mapToObj(waits::get).toList();
  }

  /** The oldest knot. */
  Optional<Knot> knot() {
    List<Wait> stuck = stuckWaits();
    return stuck.isEmpty()
        ? Optional.empty()
        : new WaitGraph(stuck, this::isStuck, engine.fabric.model).oldestKnot();
  }

  /** If all these buffers are stuck: when they, or any that they wait for, last changed. */
  OptionalLong stuckSince(List<LaneBuffer> buffers) {
    if (!buffers.stream().allMatch(this::isStuck)) {
      return OptionalLong.empty();
    }
    if (awaited.isEmpty()) {
      stuckWaits().forEach(this::noteAwaited);
    }
    Set<LaneBuffer> seen = new HashSet<>(buffers);
    Deque<LaneBuffer> open = new ArrayDeque<>(buffers);
    while (!open.isEmpty()) {
      awaited.getOrDefault(open.pop(), Set.of()).stream().filter(seen::add).forEach(open::add);
    }
    return seen.stream().mapToLong(buffer -> buffer.changedAt).max();
  }

  private void noteAwaited(Wait wait) {
    for (LaneBuffer buffer : wait.occupancy().buffers()) {
      awaited.computeIfAbsent(buffer, first -> new HashSet<>()).addAll(wait.choices());
    }
  }
}
