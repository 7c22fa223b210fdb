package frond.protocols.check;

import frond.protocols.runtime.Kind;
import frond.protocols.runtime.ManualSchedule.Pending;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * Tells global states apart by 64 bits. Among a million states, the chance that two differing ones
 * share a fingerprint is about 1 in 40 million.
 */
final class Fingerprints {
  private static final long ODD_CONSTANT = 0x9E3779B97F4A7C15L;

  private final Subject subject;
  private final Object2IntOpenHashMap<Object> numbers = new Object2IntOpenHashMap<>();

  Fingerprints(Subject subject) {
    this.subject = subject;
  }

  /** The print of a sequence, given that of all but its last value. */
  long then(long print, Object value) {
    return mix(print, numbers.computeIfAbsent(value, unseen -> numbers.size()));
  }

  /** The print of a node's history once it has handled this event. */
  long after(long history, Pending event) {
    return then(then(mix(history, event.port()), event.kind()), event.payload());
  }

  /**
   * The print of a run's present state.
   *
   * @param histories by node: a process is a function of the events that it has handled
   * @param faults a value for the faults so far
   */
  long of(Replay<?> replay, long[] histories, Object faults) {
    Optional<IntFunction<Object>> nodeState = replay.trial.nodeState();
    long print = then(0, faults);
    for (int node = 0; node < histories.length; node++) {
      print =
          nodeState.isPresent()
              ? then(print, nodeState.get().apply(node))
              : mix(print, histories[node]);
    }
    return mix(print, ofPending(replay));
  }

  /** A sum, since the order of events matters only within a FIFO link or a node's timers. */
  private long ofPending(Replay<?> replay) {
    Long2IntOpenHashMap queueLengths = new Long2IntOpenHashMap();
    long now = replay.execution.state().now();
    long sum = 0;
    for (Pending event : replay.schedule.pending()) {
      long queue = mix(event.node(), event.kind() == Kind.TIMEOUT ? -1 : event.port());
      boolean ordered = subject.environment().conditions().fifo() || event.kind() != Kind.RECEIVE;
      long place = mix(queue, ordered ? queueLengths.addTo(queue, 1) : -1);
      sum += after(mix(place, subject.timely() ? event.deadline() - now : event.ticks()), event);
    }
    return sum;
  }

  private static long mix(long print, long value) {
    return HashCommon.murmurHash3(HashCommon.murmurHash3(print + ODD_CONSTANT) + value);
  }
}
