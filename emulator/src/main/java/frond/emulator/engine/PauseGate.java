package frond.emulator.engine;

import frond.emulator.hardware.FlowControl.Pfc;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Priority flow control. A bank's pauses and resumes alternate, so a frame simply flips its
 * sender's state, and the order of two that arrive together does not matter.
 */
final class PauseGate implements Gate {
  private static final int DEFAULT_HYSTERESIS = 2;

  private final Pfc pfc;
  private final Agenda agenda;
  private final Listener listener;
  private final LongOpenHashSet paused = new LongOpenHashSet();

  PauseGate(Pfc pfc, Agenda agenda, Listener listener) {
    this.pfc = pfc;
    this.agenda = agenda;
    this.listener = listener;
  }

  private static long key(Channel channel, int level) {
    return ((long) level << Integer.SIZE) | channel.id;
  }

  private int pauseAt(Bank bank) {
    return pfc.pauseAt().orElse(bank.capacity);
  }

  private int resumeAt(Bank bank) {
    int pauseAt = pauseAt(bank);
    return Math.min(pauseAt - 1, pfc.resumeAt().orElse(Math.max(0, pauseAt - DEFAULT_HYSTERESIS)));
  }

  @Override
  public boolean tryEnter(Channel channel, int level) {
    return paused.isEmpty() || !paused.contains(key(channel, level));
  }

  @Override
  public @Nullable Bank bankFor(Channel channel, Packet packet) {
    Bank bank = channel.bank(packet.level);
    int overThreshold = bank.held - pauseAt(bank);
    boolean fits =
        overThreshold < 0 || overThreshold < pfc.headroom().orElse(bank.pool.fullHeadroom());
    return fits ? bank : null;
  }

  @Override
  public DropCause overflow() {
    return DropCause.HEADROOM;
  }

  @Override
  public void filled(Bank bank) {
    if (!bank.pausing && bank.held >= pauseAt(bank)) {
      flip(bank);
    }
  }

  @Override
  public boolean emptied(Bank bank, Channel cameBy) {
    boolean resumes = bank.pausing && bank.held <= resumeAt(bank);
    if (resumes) {
      flip(bank);
    }
    return resumes;
  }

  private void flip(Bank bank) {
    bank.pausing = !bank.pausing;
    for (Channel feeder : bank.pool.feeders) {
      if (feeder.delay == 0) {
        flipSender(feeder, bank.level);
      } else {
        bank.framesOnTheWay++;
        agenda.addSignal(feeder, bank.level);
      }
    }
  }

  @Override
  public void signalled(Channel channel, int level) {
    flipSender(channel, level);
    Bank bank = channel.bank(level);
    bank.framesOnTheWay--;
    bank.tidy();
  }

  private void flipSender(Channel channel, int level) {
    boolean pause = paused.add(key(channel, level));
    if (!pause) {
      paused.remove(key(channel, level));
    }
    if (!channel.isEntry()) {
      listener.paused(agenda.now(), channel.id, level, pause);
    }
  }

  @Override
  public boolean isShut(Bank bank) {
    return bank.pausing && bank.framesOnTheWay == 0;
  }

  @Override
  public int keepsShut(Bank bank) {
    return resumeAt(bank) + 1;
  }
}
