package frond.protocols.deadlock.observe;

import frond.protocols.deadlock.manager.Deadlock;
import frond.protocols.deadlock.manager.Wait;
import frond.protocols.deadlock.observe.Outcome.Declared;
import frond.protocols.deadlock.workload.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** Counts and times what happens. Stations have no clock, so a step is timed when it has ended. */
final class Meter {
  private final List<LongConsumer> untimed = new ArrayList<>();
  private final Map<Wait, Long> waitingSince = new HashMap<>();
  private final List<Declared> deadlocks = new ArrayList<>();
  private final BitSet committed = new BitSet();
  private final int[] rollbacks; // by transaction
  private long lastCommit;
  private long longestTime;
  private int mostOvertaken;

  Meter(int transactions) {
    rollbacks = new int[transactions];
  }

  void waitBegan(Wait wait) {
    untimed.add(now -> waitingSince.put(wait, now));
  }

  void waitEnded(Wait wait) {
    untimed.add(now -> waitingSince.remove(wait));
  }

  void declared(Deadlock deadlock, boolean phantom) {
    untimed.add(
        now ->
            deadlocks.add(
                new Declared(
                    deadlock.toString(),
                    deadlock.members().stream().map(member -> member.job().name()).toList(),
                    deadlock.finder(),
                    deadlock.victim().job().name(),
                    now,
                    phantom,
                    phantom ? 0 : now - formedAt(deadlock, now))));
  }

  private long formedAt(Deadlock deadlock, long now) {
    return deadlock.waits().stream()
        .mapToLong(wait -> waitingSince.getOrDefault(wait, now))
        .max()
        .orElse(now);
  }

  void rolledBack(Job job) {
    rollbacks[job.number()]++;
  }

  void committed(Job job) {
    int overtaken = committed.get(job.number(), rollbacks.length).cardinality();
    mostOvertaken = Math.max(mostOvertaken, overtaken);
    committed.set(job.number());
    untimed.add(
        now -> {
          lastCommit = now;
          longestTime = Math.max(longestTime, now - job.start());
        });
  }

  void stepEnded(long now) {
    untimed.forEach(event -> event.accept(now));
    untimed.clear();
  }

  Outcome outcome() {
    return new Outcome(
        rollbacks.length,
        committed.cardinality(),
        lastCommit,
        Arrays.stream(rollbacks).sum(),
        List.copyOf(deadlocks),
        Arrays.stream(rollbacks).max().orElse(0),
        longestTime,
        mostOvertaken);
  }
}
