package frond.emulator;

import frond.emulator.engine.DropCause;
import frond.emulator.engine.Engine;
import frond.emulator.engine.Packet;
import frond.emulator.engine.Sender;
import frond.emulator.traffic.Feed;

/** Injects one feed's packets when they are due and it has room, and counts their fates. */
final class Source implements Sender {
  /** How many of its packets may wait for their first link. The rest are not yet injected. */
  private static final int ROOM = 16;

  final Feed feed;
  long injected;
  long delivered;
  long dropped;
  long lastDeliveryAt;

  private final int index;
  private final Engine engine;
  private final Sources all;
  private final Meter meter;
  private final int timer;
  private int waiting;
  private boolean stalled; // a packet is due, and there is no room for it

  Source(int index, Feed feed, Engine engine, Sources all, Meter meter) {
    this.index = index;
    this.feed = feed;
    this.engine = engine;
    this.all = all;
    this.meter = meter;
    timer = engine.newTimer(this::injectWhatIsDue);
    engine.setTimer(timer, feed.dueAt(0));
  }

  private void injectWhatIsDue() {
    long now = engine.now();
    while (feed.hasNext() && all.areRunning()) {
      long dueAt = feed.dueAt(now);
      if (dueAt > now) {
        engine.setTimer(timer, dueAt);
        return;
      }
      if (waiting == ROOM) {
        stalled = true;
        return;
      }
      waiting++;
      injected++;
      engine.inject(feed.node(), feed.destination(), feed.bytes(), dueAt, this);
      feed.advance(now);
      all.countInjection(!feed.hasNext());
    }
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
    meter.delivered(index, packet, lastDeliveryAt);
  }

  @Override
  public void dropped(Packet packet, DropCause cause) {
    dropped++;
    meter.dropped(index, packet, cause, engine.now());
  }

  /** The packets offered so far, whether or not there was room for them. */
  double offered() {
    return (double) injected + feed.backlog(engine.now());
  }
}
