package frond.emulator.engine;

import org.jspecify.annotations.Nullable;

/** No flow control: a packet looks for a buffer only when it arrives. */
final class LossyController implements FlowController {
  private final Fabric fabric;

  LossyController(Fabric fabric) {
    this.fabric = fabric;
  }

  /** A node can see its own pool, so it holds its new packets back rather than lose them. */
  @Override
  public boolean tryEnter(Channel channel, int lane) {
    return !channel.isEntry() || channel.buffer(lane).held < channel.buffer(lane).capacity;
  }

  @Override
  public boolean emptied(LaneBuffer buffer, Channel cameBy) {
    return buffer.held == buffer.capacity - 1;
  }

  @Override
  public @Nullable LaneBuffer bufferFor(Channel channel, Packet packet) {
    for (int lane = packet.lane; lane >= fabric.lowestLane(packet.lane); lane--) {
      LaneBuffer buffer = channel.buffer(lane);
      if (buffer.held < buffer.capacity) {
        return buffer;
      }
    }
    return null;
  }
}
