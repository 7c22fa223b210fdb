package frond.protocols.deadlock.manager;

import frond.protocols.runtime.Variables;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One machine: a site or a controller. What it sends to itself never reaches the network, and is
 * handled in order before its step ends.
 */
public abstract class Station {
  /** The network and the clock, as one step of a station may use them. */
  public interface Wire {
    /** Messages between two stations arrive in order. */
    void send(int station, Message message);

    void setTimer(int ticks, Message message);

    void note(Supplier<String> text);

    void explain(Supplier<String> reason);
  }

  private final int number;
  private final String name;
  private final Witness witness;
  private final Queue<Message> toSelf = new ArrayDeque<>();
  private @Nullable Wire wire; // set during a step

  protected Station(int number, String name, Witness witness) {
    this.number = number;
    this.name = name;
    this.witness = witness;
  }

  public final int number() {
    return number;
  }

  public final String name() {
    return name;
  }

  public final void start(Wire wire) {
    step(wire, this::begin);
  }

  /** Handles a message, or a timer, which comes from the station itself. */
  public final void deliver(int from, Message message, Wire wire) {
    step(wire, () -> receive(from, message));
  }

  public final void send(int station, Message message) {
    if (station == number) {
      toSelf.add(message);
    } else {
      Objects.requireNonNull(wire).send(station, message);
    }
  }

  public final void after(int ticks, Message message) {
    Objects.requireNonNull(wire).setTimer(ticks, message);
  }

  /** Adds a line to the log, if one is kept. */
  public final void note(Supplier<String> text) {
    Objects.requireNonNull(wire).note(text);
  }

  /** Says why the station does what it is about to do, if the run is being explained. */
  public final void explain(Supplier<String> reason) {
    Objects.requireNonNull(wire).explain(reason);
  }

  /** Gives what the station knows, for a reader. */
  public abstract void describe(Variables variables);

  /** Announces a deadlock: the claim by which a detector is judged. */
  public final void declare(Deadlock deadlock) {
    note(() -> "deadlock: " + deadlock);
    witness.declared(deadlock);
  }

  final Witness witness() {
    return witness;
  }

  protected void begin() {}

  protected abstract void receive(int from, Message message);

  /** Called when a step has nothing more to handle: the time to send what it has gathered. */
  protected void settle() {}

  private void step(Wire current, Runnable first) {
    wire = current;
    first.run();
    do {
      while (!toSelf.isEmpty()) {
        receive(number, toSelf.remove());
      }
      settle();
    } while (!toSelf.isEmpty());
    wire = null;
  }
}
