package frond.emulator;

import frond.emulator.engine.DropCause;
import frond.emulator.engine.Engine;
import frond.emulator.engine.Packet;
import frond.emulator.engine.Packet.Sender;
import frond.emulator.engine.Usage.Backlog;
import frond.emulator.hardware.Time;
import frond.emulator.traffic.Generator;
import org.jspecify.annotations.Nullable;

/** Injects one generator's packets when they are due and it has room, and counts their fates. */
final class Source implements Sender {
  /** How many of its packets may wait for their first link. The rest are not yet injected. */
  private static final int ROOM = 16;

  final Generator generator;
  long injected;
  long delivered;
  long dropped;
  long lastDeliveryAt;
  long lastWait; // of the packet last delivered: its latency, less its time on links

  private final int index;
  private final long ownFlowId;
  private final Engine engine;
  private final Sources all;
  private final Meter meter;
  private final int timer;
  private int waiting;
  private boolean stalled; // a packet is due, and there is no room for it
  private long behindSince = Time.NEVER; // when it stalled, until it has caught up
  private long longestBehind;
  private @Nullable Backlog finalBacklog; // as its last packet went in

  Source(int index, long flowId, Generator generator, Engine engine, Sources all, Meter meter) {
    this.index = index;
    ownFlowId = flowId;
    this.generator = generator;
    this.engine = engine;
    this.all = all;
    this.meter = meter;
    timer = engine.newTimer(this::injectWhatIsDue);
    if (generator.hasNext()) {
      engine.setTimer(timer, generator.dueAt(0));
    }
  }

  /** Sends a message, now that it has nothing else to send. */
  void send(int destination, long packets) {
    generator.send(destination, packets);
    all.countRestart();
    engine.setTimer(timer, generator.dueAt(engine.now()));
  }

  private void injectWhatIsDue() {
    long now = engine.now();
    while (generator.hasNext() && all.areRunning()) {
      long dueAt = generator.dueAt(now);
      if (dueAt > now) {
        longestBehind = Math.max(longestBehind, now - behindSince);
        behindSince = Time.NEVER;
        engine.setTimer(timer, dueAt);
        return;
      }
      if (waiting == ROOM) {
        stalled = true;
        behindSince = Math.min(behindSince, now);
        return;
      }
      if (generator.left() == 1) {
        finalBacklog = backlog();
      }
      waiting++;
      injected++;
      all.reordering.injecting(this);
      engine.inject(generator.node(), generator.destination(), generator.bytes(), dueAt, this);
      generator.advance(now);
      all.countInjection(!generator.hasNext());
    }
  }

  @Override
  public long flowId() {
    return generator.flowId(ownFlowId);
  }

  @Override
  public void departed() {
    waiting--;
    if (stalled) {
      stalled = false;
      engine.setTimer(timer, engine.now());
    }
  }

  @Override
  public void delivered(Packet packet, int node) {
    delivered++;
    lastDeliveryAt = engine.now();
    lastWait = lastDeliveryAt - packet.offeredAt() - packet.travelTime();
    meter.delivered(index, packet, lastDeliveryAt);
    all.reordering.delivered(packet);
    if (delivered == injected && !generator.hasNext()) {
      all.allArrivedFrom(index);
    }
  }

  @Override
  public void dropped(Packet packet, DropCause cause) {
    dropped++;
    meter.dropped(index, packet, cause, engine.now());
    all.reordering.dropped(packet);
  }

  /** How far it is behind, in packets. One that has sent all keeps what it had at its end. */
  Backlog backlog() {
    if (finalBacklog != null) {
      return finalBacklog;
    }
    long now = engine.now();
    long age = Math.max(0, now - behindSince);
    double late = (double) Math.max(0, now - generator.dueAt(now));
    return new Backlog(generator.packetsIn(late), age, Math.max(age, longestBehind));
  }

  /** The packets offered so far, whether or not there was room for them. */
  double offered() {
    return (double) injected + generator.backlog(engine.now());
  }
}
