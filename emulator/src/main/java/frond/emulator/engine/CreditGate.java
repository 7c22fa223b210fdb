package frond.emulator.engine;

/** Credits: a buffer is claimed before its packet is sent, so none is ever missing. */
final class CreditGate implements Gate {
  private final Agenda agenda;

  CreditGate(Agenda agenda) {
    this.agenda = agenda;
  }

  @Override
  public boolean tryEnter(Channel channel, int level) {
    Bank bank = channel.bank(level);
    if (bank.claimed == bank.capacity) {
      return false;
    }
    bank.claimed++;
    return true;
  }

  @Override
  public Bank bankFor(Channel channel, Packet packet) {
    return channel.bank(packet.level);
  }

  @Override
  public boolean emptied(Bank bank, Channel cameBy) {
    if (cameBy.delay > 0) {
      agenda.addSignal(cameBy, bank.level);
      return false;
    }
    return bank.claimed-- == bank.capacity;
  }

  @Override
  public boolean forfeited(Channel channel, int level) {
    signalled(channel, level);
    return true;
  }

  @Override
  public void signalled(Channel channel, int level) {
    Bank bank = channel.bank(level);
    bank.claimed--;
    bank.tidy();
  }

  @Override
  public boolean isShut(Bank bank) {
    return bank.held == bank.capacity;
  }
}
