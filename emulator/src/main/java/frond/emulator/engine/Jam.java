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
 * all the banks that it may take are stuck, and a bank is stuck if its stuck packets are enough to
 * keep it shut. This starts from all that is blocked now, and frees what does not meet that.
 */
final class Jam {
  /** A queue whose packets wait for a channel, and for any one of {@code choices}. */
  record Wait(Channel channel, Packet head, List<Bank> choices) {
    Holders holders() {
      return Holders.of(head);
    }
  }

  private final Engine engine;
  private final List<Wait> waits;
  private final Map<Bank, Integer> blockedIn = new HashMap<>();
  private final Map<Bank, Set<Bank>> awaited = new HashMap<>(); // filled when first needed
  private final boolean[] freed; // by index in waits

  /** Judges these blocked queues, which must include all in the banks that they wait for. */
  Jam(Engine engine, List<Wait> waits) {
    this.engine = engine;
    this.waits = waits;
    freed = new boolean[waits.size()];
    Map<Bank, List<Integer>> waiters = new HashMap<>();
    for (int index = 0; index < waits.size(); index++) {
      count(waits.get(index), 1, new ArrayDeque<>(0));
      for (Bank choice : waits.get(index).choices()) {
        waiters.computeIfAbsent(choice, bank -> new ArrayList<>()).add(index);
      }
    }
    // The order in which banks are freed does not change what is left.
    Deque<Bank> opening = new ArrayDeque<>();
    waiters.keySet().stream().filter(bank -> !isStuck(bank)).forEach(opening::add);
    while (!opening.isEmpty()) {
      for (int index : waiters.getOrDefault(opening.pop(), List.of())) {
        if (!freed[index]) {
          freed[index] = true;
          count(waits.get(index), -1, opening);
        }
      }
    }
  }

  /** Only as much as decides whether this bank is stuck: what it waits for, and so on. */
  static Jam aheadOf(Bank start, Engine engine) {
    Map<Packet, Wait> byHead = new LinkedHashMap<>();
    Set<Bank> seen = new HashSet<>(List.of(start));
    Deque<Bank> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      for (Wait wait : blockedQueuesIn(open.pop(), engine)) {
        byHead.put(wait.head(), wait);
        wait.choices().stream().filter(seen::add).forEach(open::add);
      }
    }
    return new Jam(engine, List.copyOf(byHead.values()));
  }

  /** The queues that find all their choices shut, in order of channel. */
  static List<Wait> blockedQueues(Engine engine) {
    return blockedQueuesFor(Arrays.asList(engine.fabric.channels), engine);
  }

  /** Those of them that have a packet in this bank. */
  static List<Wait> blockedQueuesIn(Bank bank, Engine engine) {
    List<Wait> blocked = blockedQueuesFor(engine.fabric.outOf(bank.pool.node), engine);
    blocked.removeIf(wait -> wait.holders().packetsIn(bank) == 0);
    return blocked;
  }

  private static List<Wait> blockedQueuesFor(List<Channel> channels, Engine engine) {
    List<Wait> blocked = new ArrayList<>();
    for (Channel channel : channels) {
      for (Packet head = channel.firstQueue; head != null; head = head.nextQueue) {
        if (isBlocked(engine, channel, head.nextClass)) {
          blocked.add(new Wait(channel, head, engine.fabric.choices(channel, head.nextClass)));
        }
      }
    }
    return blocked;
  }

  private static boolean isBlocked(Engine engine, Channel channel, int bufferClass) {
    for (int level = bufferClass; level >= engine.fabric.lowestLevel(bufferClass); level--) {
      if (!engine.gate.isShut(channel.bank(level))) {
        return false;
      }
    }
    return true;
  }

  /** Adds a queue's packets to their banks' counts, or with a sign of -1 takes them off. */
  private void count(Wait wait, int sign, Deque<Bank> opening) {
    Holders holders = wait.holders();
    for (Bank bank : holders.banks()) {
      if (engine.gate.isShut(bank)) {
        boolean wasStuck = isStuck(bank);
        blockedIn.merge(bank, sign * holders.packetsIn(bank), Integer::sum);
        if (wasStuck && !isStuck(bank)) {
          opening.add(bank);
        }
      }
    }
  }

  private boolean isStuck(Bank bank) {
    return blockedIn.getOrDefault(bank, 0) >= engine.gate.keepsShut(bank);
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

  /** If all these banks are stuck: when they, or any that they wait for, last changed. */
  OptionalLong stuckSince(List<Bank> banks) {
    if (!banks.stream().allMatch(this::isStuck)) {
      return OptionalLong.empty();
    }
    if (awaited.isEmpty()) {
      stuckWaits().forEach(this::noteAwaited);
    }
    Set<Bank> seen = new HashSet<>(banks);
    Deque<Bank> open = new ArrayDeque<>(banks);
    while (!open.isEmpty()) {
      awaited.getOrDefault(open.pop(), Set.of()).stream().filter(seen::add).forEach(open::add);
    }
    return seen.stream().mapToLong(bank -> bank.changedAt).max();
  }

  private void noteAwaited(Wait wait) {
    for (Bank bank : wait.holders().banks()) {
      awaited.computeIfAbsent(bank, first -> new HashSet<>()).addAll(wait.choices());
    }
  }
}
