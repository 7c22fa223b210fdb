package frond.emulator.engine;

/** Credits: a buffer is claimed before its packet is sent, so none is ever missing. */
final class CreditController implements FlowController {
  private final EventQueue events;

  CreditController(EventQueue events) {
    this.events = events;
  }

  @Override
  public boolean tryEnter(Channel channel, int lane) {
    LaneBuffer buffer = channel.buffer(lane);
    if (buffer.claimed == buffer.capacity) {
      return false;
    }
    buffer.claimed++;
    return true;
  }

  @Override
  public LaneBuffer bufferFor(Channel channel, Packet packet) {
    return channel.buffer(packet.lane);
  }

  @Override
  public boolean emptied(LaneBuffer buffer, Channel cameBy) {
    if (cameBy.delay > 0) {
      events.addSignal(cameBy, buffer.lane);
      return false;
    }
    return buffer.claimed-- == buffer.capacity;
  }

  @Override
  public boolean forfeited(Channel channel, int lane) {
    signalled(channel, lane);
    return true;
  }

  @Override
  public void signalled(Channel channel, int lane) {
    LaneBuffer buffer = channel.buffer(lane);
    buffer.claimed--;
    buffer.releaseIfIdle();
  }

  @Override
  public boolean isShut(LaneBuffer buffer) {
    return buffer.held == buffer.capacity;
  }
}
