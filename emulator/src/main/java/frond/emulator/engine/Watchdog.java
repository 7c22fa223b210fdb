package frond.emulator.engine;

import frond.emulator.engine.Recoverer.Alarms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Empties a port's queues of one lane when the far end has stayed shut for the time-out, as a PFC
 * watchdog does. It cannot tell a knot from a long wait.
 */
final class Watchdog implements Recoverer.Detector {
  private record Egress(Channel channel, int lane) {}

  private final Engine engine;
  private final long timeout;
  private final Alarms alarms;

  Watchdog(Engine engine, long timeout, Alarms alarms) {
    this.engine = engine;
    this.timeout = timeout;
    this.alarms = alarms;
  }

  @Override
  public void poll(List<DeadlockAnalysis.Wait> blocked) {
    List<DeadlockAnalysis.Wait> overdue = blocked.stream().filter(this::isOverdue).toList();
    if (overdue.isEmpty()) {
      return;
    }
    // All are judged before any is dropped, since they time out in different switches at once.
    DeadlockAnalysis truth = new DeadlockAnalysis(engine, blocked);
    Map<Egress, OptionalLong> stuckSince = new LinkedHashMap<>();
    for (DeadlockAnalysis.Wait wait : overdue) {
      stuckSince.computeIfAbsent(
          new Egress(wait.channel(), wait.head().nextLane),
          any -> truth.stuckSince(wait.choices()));
    }
    List<Packet> flushed = new ArrayList<>();
    stuckSince.forEach(
        (egress, since) -> {
          List<Packet> packets =
              egress
                  .channel()
                  .withdraw(
                      queue -> queue.nextLane == egress.lane(), packet -> true, Integer.MAX_VALUE);
          alarms.raise(engine.now(), since, packets.size());
          flushed.addAll(packets);
        });
    engine.dropAll(flushed, DropCause.WATCHDOG);
  }

  private boolean isOverdue(DeadlockAnalysis.Wait wait) {
    return !wait.channel().isEntry()
        && wait.choices().stream().allMatch(buffer -> engine.now() - buffer.changedAt >= timeout);
  }
}
