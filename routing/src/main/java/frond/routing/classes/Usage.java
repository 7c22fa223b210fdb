package frond.routing.classes;

import frond.plan.Forwarder;
import frond.topologies.model.Topology;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;

/** The classes in which packets take each turn, as bit sets that many threads add to. */
final class Usage {
  /** A turn that some packets take; {@code portIn} may be {@link Forwarder#SOURCE}. */
  record Use(int portIn, int channelOut, int fromPool, int toPool, long classes) {}

  private final PoolModel pools;
  private final Topology topology;
  private final boolean[] firstHop; // by channel: whether some route starts with it
  private final AtomicReferenceArray<AtomicLongArray> byChannelOut; // then by port in

  Usage(PoolModel pools) {
    this.pools = pools;
    topology = pools.topology();
    firstHop = new boolean[topology.channelCount()];
    byChannelOut = new AtomicReferenceArray<>(topology.channelCount());
  }

  void add(int portIn, int channelOut, long classes) {
    if (portIn == Forwarder.SOURCE) {
      firstHop[channelOut] = true; // always in class 0
      return;
    }
    AtomicLongArray row = byChannelOut.getPlain(channelOut);
    if (row == null) {
      row = rowFor(channelOut);
    }
    if ((classes & ~row.getPlain(portIn)) != 0) {
      row.accumulateAndGet(portIn, classes, (known, more) -> known | more);
    }
  }

  private AtomicLongArray rowFor(int channelOut) {
    int ports = topology.degree(topology.tail(channelOut));
    byChannelOut.compareAndSet(channelOut, null, new AtomicLongArray(ports));
    return byChannelOut.get(channelOut);
  }

  /** Visits the turns into one channel. */
  void forEachInto(int channelOut, Consumer<Use> visitor) {
    int node = topology.tail(channelOut);
    int to = pools.after(channelOut);
    if (firstHop[channelOut]) {
      visitor.accept(new Use(Forwarder.SOURCE, channelOut, pools.at(node), to, 1));
    }
    AtomicLongArray row = byChannelOut.get(channelOut);
    for (int portIn = 0; row != null && portIn < row.length(); portIn++) {
      if (row.get(portIn) != 0) {
        int from = pools.after(topology.reverse(topology.channel(node, portIn)));
        visitor.accept(new Use(portIn, channelOut, from, to, row.get(portIn)));
      }
    }
  }

  void forEach(Consumer<Use> visitor) {
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      forEachInto(channel, visitor);
    }
  }

  /** For each arc of a graph of moves, 1 if packets of this class make it and else 0. */
  long[] marks(Digraph moves, int bufferClass) {
    long[] marks = new long[moves.arcCount()];
    forEach(
        use -> {
          int arc = use.fromPool() == PoolModel.NONE ? -1 : moves.arc(use.fromPool(), use.toPool());
          if (arc >= 0) {
            marks[arc] |= (use.classes() >>> bufferClass) & 1;
          }
        });
    return marks;
  }

  /** The same turns, had packets never stepped past class {@code top}. */
  Usage cappedAt(int top) {
    Usage capped = new Usage(pools);
    long below = (1L << top) - 1;
    forEach(
        use -> {
          long atTop = (use.classes() & ~below) == 0 ? 0 : 1L << top;
          capped.add(use.portIn(), use.channelOut(), (use.classes() & below) | atTop);
        });
    return capped;
  }

  /** The moves from pool to pool within regions, by packets of class {@code lowest} or above. */
  Digraph moves(Regions regions, int lowest) {
    Digraph.Builder moves = new Digraph.Builder();
    forEach(
        use -> {
          if (use.classes() >>> lowest != 0 && regions.together(use.fromPool(), use.toPool())) {
            moves.add(use.fromPool(), use.toPool());
          }
        });
    return moves.build(pools.count());
  }
}
