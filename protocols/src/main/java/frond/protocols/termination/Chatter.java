package frond.protocols.termination;

import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Outbox;
import java.util.SplittableRandom;

/**
 * A computation whose end is hard to see. A node is busy with a piece of work for a while, and then
 * splits what is left of it between up to two neighbours. It remembers nothing.
 */
final class Chatter implements Actor<Chatter.Work> {
  private static final int LONGEST_BUSY = 40;

  /**
   * A piece of work.
   *
   * @param left the messages that it will still cause
   * @param dice fixes how long it takes and where it goes, whatever the schedule
   */
  record Work(int left, long dice) {
    @Override
    public String toString() {
      return "work(%d, #%04x)".formatted(left, dice & 0xffff);
    }
  }

  private final int[] ports;
  private final Work first;

  /** Sends only by these ports. A node that starts with nothing left to do starts passive. */
  Chatter(int[] ports, Work first) {
    this.ports = ports;
    this.first = first;
  }

  @Override
  public void start(Outbox<Work> out) {
    if (first.left() > 0) {
      begin(first, out);
    }
  }

  @Override
  public void receive(int port, Work work, Outbox<Work> out) {
    begin(work, out);
  }

  private static void begin(Work work, Outbox<Work> out) {
    out.setTimer(1 + Math.floorMod(work.dice(), LONGEST_BUSY), work);
  }

  @Override
  public void timeout(Work work, Outbox<Work> out) {
    out.explain(
        say ->
            work.left() == 0
                ? "has done a piece of work, and nothing is left of it"
                : "has done a piece of work, and hands the rest on");
    SplittableRandom random = new SplittableRandom(work.dice());
    int share = random.nextInt(work.left() + 1);
    for (int part : new int[] {share, work.left() - share}) {
      if (part > 0 && ports.length > 0) {
        out.send(ports[random.nextInt(ports.length)], new Work(part - 1, random.nextLong()));
      }
    }
  }
}
