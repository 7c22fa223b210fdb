package frond.emulator.engine;

/** Two listeners as one. */
record ListenerPair(Listener first, Listener second) implements Listener {
  @Override
  public void injected(long time, Packet packet) {
    first.injected(time, packet);
    second.injected(time, packet);
  }

  @Override
  public void sending(long time, Packet packet, int channel, long arrival) {
    first.sending(time, packet, channel, arrival);
    second.sending(time, packet, channel, arrival);
  }

  @Override
  public void stored(long time, Packet packet, int held) {
    first.stored(time, packet, held);
    second.stored(time, packet, held);
  }

  @Override
  public void released(long time, Packet packet, int held) {
    first.released(time, packet, held);
    second.released(time, packet, held);
  }

  @Override
  public void delivered(long time, Packet packet, int node) {
    first.delivered(time, packet, node);
    second.delivered(time, packet, node);
  }

  @Override
  public void dropped(long time, Packet packet, int node, DropCause cause) {
    first.dropped(time, packet, node, cause);
    second.dropped(time, packet, node, cause);
  }

  @Override
  public void paused(long time, int channel, int bufferClass, boolean paused) {
    first.paused(time, channel, bufferClass, paused);
    second.paused(time, channel, bufferClass, paused);
  }
}
