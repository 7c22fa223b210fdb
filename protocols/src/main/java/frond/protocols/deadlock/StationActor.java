package frond.protocols.deadlock;

import frond.protocols.deadlock.manager.Message;
import frond.protocols.deadlock.manager.Station;
import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import java.util.function.Supplier;

/** A station as a process of the runtime, on a complete network, where port p leads to node p. */
record StationActor(Station station, boolean described) implements Actor<Message> {
  private record OutboxWire(Outbox<Message> out) implements Station.Wire {
    @Override
    public void send(int station, Message message) {
      out.send(station, message);
    }

    @Override
    public void setTimer(int ticks, Message message) {
      out.setTimer(ticks, message);
    }

    @Override
    public void note(Supplier<String> text) {
      out.note(text);
    }

    @Override
    public void explain(Supplier<String> reason) {
      out.explain(say -> reason.get());
    }
  }

  @Override
  public void start(Outbox<Message> out) {
    station.start(new OutboxWire(out));
  }

  @Override
  public void receive(int port, Message message, Outbox<Message> out) {
    station.deliver(port, message, new OutboxWire(out));
  }

  @Override
  public void timeout(Message alarm, Outbox<Message> out) {
    station.deliver(station.number(), alarm, new OutboxWire(out));
  }

  @Override
  public void describe(Variables variables, Notation say) {
    if (described) {
      station.describe(variables);
    }
  }
}
