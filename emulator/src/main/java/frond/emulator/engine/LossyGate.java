package frond.emulator.engine;

import org.jspecify.annotations.Nullable;

/** No flow control: a packet looks for a buffer only when it arrives. */
final class LossyGate implements Gate {
  private final Fabric fabric;

  LossyGate(Fabric fabric) {
    this.fabric = fabric;
  }

  /** A node can see its own pool, so it holds its new packets back rather than lose them. */
  @Override
  public boolean tryEnter(Channel channel, int level) {
    return !channel.isEntry() || channel.bank(level).held < channel.bank(level).capacity;
  }

  @Override
  public boolean emptied(Bank bank, Channel cameBy) {
    return bank.held == bank.capacity - 1;
  }

  @Override
  public @Nullable Bank bankFor(Channel channel, Packet packet) {
    for (int level = packet.level; level >= fabric.lowestLevel(packet.level); level--) {
      Bank bank = channel.bank(level);
      if (bank.held < bank.capacity) {
        return bank;
      }
    }
    return null;
  }
}
