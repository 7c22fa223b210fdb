package frond.protocols.mutex;

import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import java.util.SplittableRandom;

/** A process whose user wants to enter the critical section a number of times. */
abstract class Contender implements Actor<Contender.Message> {
  private static final int LONGEST_STAY = 30;
  private static final int LONGEST_PAUSE = 200;

  /** A message or an alarm of any of the algorithms. */
  interface Message {}

  private enum Alarm implements Message {
    WANT,
    LEAVE
  }

  /**
   * What a node's user does.
   *
   * @param seed fixes how long the user stays and pauses
   */
  record User(int self, int nodes, int entries, long seed) {}

  final int self;
  final int nodes;
  private final SplittableRandom durations;
  private int entriesLeft;
  private boolean inside;

  Contender(User user) {
    self = user.self();
    nodes = user.nodes();
    entriesLeft = user.entries();
    durations = new SplittableRandom(user.seed());
  }

  /** Runs when the user has left the critical section. */
  abstract void release(Outbox<Message> out);

  /** Runs when a {@link #pause} is over. */
  void request(Outbox<Message> out) {}

  /** Lets the user do something else for a while, and then ask again if any entry is left. */
  final void pause(Outbox<Message> out) {
    if (entriesLeft > 0) {
      out.setTimer(1 + durations.nextInt(LONGEST_PAUSE), Alarm.WANT);
    }
  }

  /** Lets the user in. One who has had all its entries leaves at once. */
  final void admit(Outbox<Message> out) {
    if (entriesLeft == 0) {
      out.explain(say -> "has had all its entries, so it does not enter");
      release(out);
      return;
    }
    entriesLeft--;
    inside = true;
    out.note(() -> "enters");
    out.setTimer(1 + durations.nextInt(LONGEST_STAY), Alarm.LEAVE);
  }

  @Override
  public final void timeout(Message alarm, Outbox<Message> out) {
    if (alarm == Alarm.WANT) {
      request(out);
    } else {
      inside = false;
      out.note(() -> "leaves");
      release(out);
    }
  }

  /** A crash ends the stay, and the process starts afresh. */
  @Override
  public final void restart(Outbox<Message> out) {
    inside = false;
    start(out);
  }

  @Override
  public void describe(Variables variables, Notation say) {
    variables.set("inside", inside).set("entries left", entriesLeft);
  }

  final boolean isInside() {
    return inside;
  }

  final int entriesLeft() {
    return entriesLeft;
  }
}
