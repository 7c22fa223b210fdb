package frond.emulator.engine;

import frond.emulator.hardware.Dimensions;
import frond.plan.Buffer;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node's or an incoming link's buffers, and the channels that wait for them. A bank is made when
 * it is first needed. With very many classes, as with one for each destination, only the banks in
 * use are kept, so that memory follows the packets and not pools times classes.
 */
final class Pool {
  private static final int MOST_CLASSES_KEPT = 128;

  final int node;
  final int port;
  final List<Channel> feeders = new ArrayList<>(1);
  boolean hasParking; // false while no feeder has had any

  private final Dimensions dimensions;
  final @Nullable Bank[] kept; // by level
  private final @Nullable InUse inUse;
  private int headroom = -1;
  private @Nullable Channel firstBlocked;
  private @Nullable Channel lastBlocked;

  private record InUse(Int2ObjectOpenHashMap<Bank> banks, ArrayDeque<Bank> spares) {}

  Pool(int node, int port, int classCount, Dimensions dimensions) {
    this.node = node;
    this.port = port;
    this.dimensions = dimensions;
    boolean few = classCount <= MOST_CLASSES_KEPT;
    kept = new Bank[few ? classCount : 1];
    inUse = few ? null : new InUse(new Int2ObjectOpenHashMap<>(2), new ArrayDeque<>(1));
  }

  Bank bank(int level) {
    Bank bank = level < kept.length ? kept[level] : null;
    return bank != null ? bank : findOrMake(level);
  }

  private Bank findOrMake(int level) {
    if (inUse == null || level < kept.length) {
      Bank bank = fitted(new Bank(this, /* borrowed= */ false), level);
      kept[level] = bank;
      return bank;
    }
    Bank bank = inUse.banks().get(level);
    if (bank == null) {
      bank =
          fitted(
              inUse.spares().isEmpty()
                  ? new Bank(this, /* borrowed= */ true)
                  : inUse.spares().pop(),
              level);
      inUse.banks().put(level, bank);
    }
    return bank;
  }

  private Bank fitted(Bank bank, int level) {
    bank.level = level;
    // Only sizes that the user gave can differ between classes.
    boolean asFirst = level > 0 && dimensions.hardware().bufferSizes().size() <= 1;
    bank.capacity = asFirst ? bank(0).capacity : dimensions.capacity(bank.address());
    return bank;
  }

  void takeBack(Bank bank) {
    if (inUse != null && inUse.banks().remove(bank.level) != null) {
      inUse.spares().push(bank);
    }
  }

  int fullHeadroom() {
    if (headroom < 0) {
      headroom = dimensions.headroom(new Buffer(node, port, 0));
    }
    return headroom;
  }

  /** Notes that a channel stands idle for want of room here. */
  void addBlocked(Channel channel) {
    if (channel.listedAsBlocked) {
      return;
    }
    channel.listedAsBlocked = true;
    channel.nextBlocked = null;
    if (lastBlocked == null) {
      firstBlocked = channel;
    } else {
      lastBlocked.nextBlocked = channel;
    }
    lastBlocked = channel;
  }

  /** Tells the feeders' parked queues that there may be room at this level. */
  void opened(int level) {
    for (int at = 0; hasParking && at < feeders.size(); at++) {
      Parking parking = feeders.get(at).parking;
      if (parking != null) {
        parking.opened(level);
      }
    }
  }

  /** Empties the list of blocked channels, and returns the one that has waited longest. */
  @Nullable Channel takeBlocked() {
    Channel first = firstBlocked;
    if (first != null) {
      firstBlocked = null;
      lastBlocked = null;
    }
    return first;
  }
}
