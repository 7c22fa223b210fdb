package frond.protocols.runtime;

import frond.protocols.runtime.Conditions.Mishap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.List;
import java.util.SplittableRandom;

/** Delays, losses and duplicates drawn from a seed, so that the same seed gives the same run. */
public final class SeededSchedule extends Schedule {
  private static final int MOST_DENSE_CHANNELS = 1 << 22;

  private final Network network;
  private final Conditions conditions;
  private final SplittableRandom random;
  private final TimeQueue queue = new TimeQueue(events);
  private final int[] timerEpochs; // a timer keeps its node's in place of a port, and dies with it
  private final long[] lastArrivals; // by channel; empty where the channels are too many
  private final Long2LongOpenHashMap sparseLastArrivals = new Long2LongOpenHashMap();
  private final boolean reliable;
  private int lost;
  private int duplicated;
  private long now;

  public SeededSchedule(Network network, Conditions conditions, long seed) {
    this(network, conditions, seed, List.of());
  }

  public SeededSchedule(
      Network network, Conditions conditions, long seed, List<Incident> incidents) {
    this.network = network;
    this.conditions = conditions;
    random = new SplittableRandom(seed);
    timerEpochs = new int[network.size()];
    long channels = network.channelCount();
    lastArrivals = new long[channels <= MOST_DENSE_CHANNELS ? (int) channels : 0];
    reliable = !conditions.loss().possible() && !conditions.duplication().possible();
    for (Incident incident : incidents) {
      int slot = events.add(incident.kind(), incident.nodes().get(0), 0, incident, 0);
      queue.add(slot, incident.time());
    }
  }

  @Override
  void addArrival(int slot) {
    double draw = random.nextDouble();
    double spread = conditions.mostDelay() - conditions.leastDelay() + 1.0;
    long time = now + conditions.leastDelay() + (long) (draw * draw * draw * spread);
    if (conditions.fifo() || events.kind(slot) != Kind.RECEIVE) {
      time = behindOthers(network.channel(events.node(slot), events.port(slot)), time);
    }
    queue.add(slot, time);
  }

  private long behindOthers(long channel, long wanted) {
    if (lastArrivals.length == 0) {
      return sparseLastArrivals.mergeLong(channel, wanted, Math::max);
    }
    long time = Math.max(wanted, lastArrivals[(int) channel]);
    lastArrivals[(int) channel] = time;
    return time;
  }

  @Override
  void addTimer(int slot, long ticks) {
    events.setPort(slot, timerEpochs[events.node(slot)]);
    queue.add(slot, Math.addExact(now, ticks));
  }

  @Override
  void cancelTimers(int node) {
    timerEpochs[node]++;
  }

  @Override
  int next() {
    int slot = queue.poll();
    while (slot != Events.NONE && isCancelled(slot)) {
      events.free(slot);
      slot = queue.poll();
    }
    if (slot != Events.NONE) {
      now = queue.now();
    }
    return slot;
  }

  private boolean isCancelled(int slot) {
    return events.kind(slot) == Kind.TIMEOUT && events.port(slot) != timerEpochs[events.node(slot)];
  }

  @Override
  Kind fate() {
    if (reliable) {
      return Kind.RECEIVE;
    }
    if (strikes(conditions.loss(), lost)) {
      lost++;
      return Kind.LOSE;
    }
    if (strikes(conditions.duplication(), duplicated)) {
      duplicated++;
      return Kind.DUPLICATE;
    }
    return Kind.RECEIVE;
  }

  private boolean strikes(Mishap mishap, int soFar) {
    return soFar < mishap.most() && random.nextDouble() < mishap.chance();
  }

  @Override
  long now() {
    return now;
  }
}
