package frond.emulator.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Empties a port's queues of one class when the far end has stayed shut for the time-out, as a PFC
 * watchdog does. It cannot tell a knot from a long wait.
 */
final class Watchdog implements Recoverer.Detector {
  private record Egress(Channel channel, int bufferClass) {}

  private final Engine engine;
  private final long timeout;
  private final Alarms alarms;

  Watchdog(Engine engine, long timeout, Alarms alarms) {
    this.engine = engine;
    this.timeout = timeout;
    this.alarms = alarms;
  }

  @Override
  public void poll(List<Jam.Wait> blocked) {
    List<Jam.Wait> overdue = blocked.stream().filter(this::isOverdue).toList();
    if (overdue.isEmpty()) {
      return;
    }
    // All are judged before any is dropped, since they time out in different switches at once.
    Jam truth = new Jam(engine, blocked);
    Map<Egress, OptionalLong> stuckSince = new LinkedHashMap<>();
    for (Jam.Wait wait : overdue) {
      stuckSince.computeIfAbsent(
          new Egress(wait.channel(), wait.head().nextClass),
          any -> truth.stuckSince(wait.choices()));
    }
    List<Packet> flushed = new ArrayList<>();
    stuckSince.forEach(
        (egress, since) -> {
          List<Packet> packets =
              egress
                  .channel()
                  .withdraw(
                      queue -> queue.nextClass == egress.bufferClass(),
                      packet -> true,
                      Integer.MAX_VALUE);
          alarms.raise(engine.now(), since, packets.size());
          flushed.addAll(packets);
        });
    engine.dropAll(flushed, DropCause.WATCHDOG);
  }

  private boolean isOverdue(Jam.Wait wait) {
    return !wait.channel().isEntry()
        && wait.choices().stream().allMatch(bank -> engine.now() - bank.changedAt >= timeout);
  }
}
