package frond.emulator;

import frond.emulator.traffic.Collective;
import frond.emulator.traffic.CollectiveTraffic;
import java.util.List;

/**
 * Takes a collective's ranks through its steps. Nothing is sent again, so the ranks that wait for a
 * lost packet wait for ever, and the run ends when no rank has anything left to send.
 */
final class Steps {
  private final CollectiveTraffic traffic;
  private final Collective collective;
  private final List<Source> ranks;
  private final double meanBytes;
  private final int count;
  private final int[] started; // by rank: the messages that it has begun to send
  private final int[] arrived; // by rank: how many of them have arrived whole
  private long messagesArrived;

  Steps(CollectiveTraffic traffic, List<Source> ranks, double meanBytes) {
    this.traffic = traffic;
    this.ranks = ranks;
    this.meanBytes = meanBytes;
    collective = traffic.collective();
    count = collective.steps(ranks.size());
    started = new int[ranks.size()];
    arrived = new int[ranks.size()];
  }

  /** About how many packets the whole collective has. */
  double packets() {
    return (double) traffic.packetsOf(0, 0, ranks.size(), meanBytes) * count * ranks.size();
  }

  boolean areComplete() {
    return messagesArrived == (long) count * ranks.size();
  }

  void startAll() {
    for (int rank = 0; rank < ranks.size(); rank++) {
      startIfReady(rank);
    }
  }

  /** All of this rank's message has arrived. */
  void arrivedFrom(int rank) {
    arrived[rank]++;
    messagesArrived++;
    if (!collective.hasBarriers()) {
      startIfReady(rank);
      startIfReady((rank + 1) % ranks.size());
    } else if (messagesArrived % ranks.size() == 0) {
      startAll();
    }
  }

  private void startIfReady(int rank) {
    int size = ranks.size();
    int step = started[rank];
    if (step < count && arrived[rank] == step && arrived[(rank + size - 1) % size] >= step) {
      started[rank]++;
      int partner = ranks.get(collective.partner(rank, step, size)).generator.node();
      ranks.get(rank).send(partner, traffic.packetsOf(rank, step, size, meanBytes));
    }
  }
}
