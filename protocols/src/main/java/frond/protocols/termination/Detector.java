package frond.protocols.termination;

import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A process that runs one of a <em>basic</em> computation inside it, and sees what that sends. The
 * inner process is passive when it has no timer set: only a message can then make it act again.
 */
public abstract class Detector<M> implements Actor<Detector.Envelope<M>> {
  /** A message of the detector, or one that it carries. */
  public interface Envelope<M> {}

  /** A message or an alarm of the basic computation. */
  record Basic<M>(M message) implements Envelope<M> {
    @Override
    public String toString() {
      return message.toString();
    }
  }

  final Actor<M> inner;
  final boolean initiator;
  private int timers;
  private long basicSent;
  private boolean announced;

  Detector(Actor<M> inner, boolean initiator) {
    this.inner = inner;
    this.initiator = initiator;
  }

  /** Runs for each basic message that this node sends. */
  abstract void countSend();

  /** Runs whenever the node may have become passive, or have heard its last control message. */
  abstract void advance(Outbox<Envelope<M>> out);

  @Override
  public final void timeout(Envelope<M> alarm, Outbox<Envelope<M>> out) {
    timers--;
    inner.timeout(((Basic<M>) alarm).message(), watched(out));
    advance(out);
  }

  final void announce(Outbox<Envelope<M>> out) {
    announced = true;
    out.note(() -> "announces termination");
  }

  @Override
  public void describe(Variables variables, Notation say) {
    variables.set("state", isPassive() ? "passive" : "active");
  }

  public final boolean hasAnnounced() {
    return announced;
  }

  /** The messages that the inner process has sent. */
  public final long basicMessages() {
    return basicSent;
  }

  final boolean isPassive() {
    return timers == 0;
  }

  /** The inner process's outbox. */
  final Outbox<M> watched(Outbox<Envelope<M>> out) {
    return new Outbox<>() {
      @Override
      public int ports() {
        return out.ports();
      }

      @Override
      public void send(int port, M message) {
        basicSent++;
        countSend();
        out.send(port, new Basic<>(message));
      }

      @Override
      public void setTimer(long ticks, M alarm) {
        timers++;
        out.setTimer(ticks, new Basic<>(alarm));
      }

      @Override
      public void cancelTimers() {
        timers = 0;
        out.cancelTimers();
      }

      @Override
      public void note(Supplier<String> text) {
        out.note(text);
      }

      @Override
      public void explain(Function<Notation, String> reason) {
        out.explain(reason);
      }
    };
  }
}
