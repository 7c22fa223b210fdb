package frond.protocols.paths;

import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Variables;
import java.util.Arrays;

/** A process that works out its own routing table. Destinations are numbered from 0. */
public abstract class TableBuilder<M> implements Actor<M> {
  /** What a node knows at the outset. */
  public static final class Site {
    final int self;
    final int destinations;
    final boolean forwards;
    final long[] weights;

    /**
     * Describes a node.
     *
     * @param self its own number as a destination
     * @param forwards false for a host
     * @param weights by port: positive, or {@link Lengths#INFINITE} where no edge goes out
     */
    public Site(int self, int destinations, boolean forwards, long[] weights) {
      this.self = self;
      this.destinations = destinations;
      this.forwards = forwards;
      this.weights = weights.clone();
    }
  }

  final Site site;
  final long[] distances;
  final int[] ports;

  TableBuilder(Site site) {
    this.site = site;
    distances = new long[site.destinations];
    ports = new int[site.destinations];
    forgetAll();
  }

  final void forgetAll() {
    Arrays.fill(distances, Lengths.INFINITE);
    Arrays.fill(ports, Lengths.NO_PORT);
    distances[site.self] = 0;
  }

  @Override
  public void describe(Variables variables, Notation say) {
    variables
        .byNode("D", to -> distances[to], Lengths.INFINITE, say::amount)
        .byNode("Nb", to -> ports[to], Lengths.NO_PORT, port -> say.neighbour((int) port));
  }

  /** All that the node remembers besides its table, as an immutable value. */
  abstract Object memory();

  /** The length to each destination, as a fresh array. */
  public final long[] distances() {
    return distances.clone();
  }
}
