package frond.routing.scheme.bounded;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.plan.request.Search;
import frond.topologies.model.Components;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The smallest tables there are: one entry each, which sends everything round a cycle through all
 * nodes. Pósa's rotations look for that cycle, and may miss one that exists.
 */
public final class Circuit {
  private static final double MOST_STEPS = 5e7;
  private static final double TURNS_PER_NODE = 300;
  private static final int OFF_THE_PATH = -1;

  private final Topology topology;
  private final SplittableRandom random;
  private final int[] path; // the finished components' cycles, then the path in hand
  private final int[] places;
  private final IntervalTable[] tables;
  private int length;
  private long turnsLeft;

  private Circuit(Topology topology, Search search) {
    this.topology = topology;
    random = search.random(0);
    path = new int[topology.nodeCount()];
    places = new int[path.length];
    tables = new IntervalTable[path.length];
    Arrays.fill(places, OFF_THE_PATH);
    turnsLeft =
        path.length
            + search.steps(Math.min(TURNS_PER_NODE * path.length, MOST_STEPS / path.length));
  }

  /** Routes round a cycle in each component, if one is found. Hosts cannot be part of a cycle. */
  public static Optional<Routes> find(Topology topology, Search search) {
    if (topology.hasHosts()) {
      return Optional.empty();
    }
    Components components = new Components(topology);
    int[] sizes = new int[components.count()];
    IntStream.range(0, topology.nodeCount()).forEach(node -> sizes[components.of(node)]++);
    Circuit circuit = new Circuit(topology, search);
    for (int node = 0; node < topology.nodeCount(); node++) {
      if (circuit.places[node] == OFF_THE_PATH
          && !circuit.close(node, sizes[components.of(node)])) {
        return Optional.empty();
      }
    }
    return Optional.of(new Routes(topology, circuit.places, List.of(circuit.tables)));
  }

  private boolean close(int start, int size) {
    int first = length;
    append(start);
    while (size > 1
        && (length < first + size || portTo(path[length - 1], start) == IntervalTable.NO_PORT)) {
      if (turnsLeft-- == 0) {
        return false;
      }
      advance();
    }
    for (int place = first; place < length; place++) {
      int port = portTo(path[place], place + 1 < length ? path[place + 1] : start);
      tables[path[place]] = IntervalTable.cutAt(new int[] {0}, new int[] {port});
    }
    return true;
  }

  /** Lengthens the path; or else links its end to a node on it, and turns round what follows. */
  private void advance() {
    int end = path[length - 1];
    int[] channels = topology.workingChannels(end).toArray();
    int offset = random.nextInt(channels.length);
    int pivot = OFF_THE_PATH;
    for (int step = 0; step < channels.length; step++) {
      int channel = channels[(offset + step) % channels.length];
      int place = places[topology.head(channel)];
      if (topology.carries(channel) && topology.carries(topology.reverse(channel))) {
        if (place == OFF_THE_PATH) {
          append(topology.head(channel));
          return;
        }
        pivot = place < length - 2 ? place : pivot;
      }
    }
    if (pivot != OFF_THE_PATH) {
      IntArrays.reverse(path, pivot + 1, length);
      IntStream.range(pivot + 1, length).forEach(place -> places[path[place]] = place);
    }
  }

  private void append(int node) {
    places[node] = length;
    path[length++] = node;
  }

  private int portTo(int node, int neighbour) {
    return IntStream.range(0, topology.degree(node))
        .filter(
            port ->
                topology.neighbour(node, port) == neighbour
                    && topology.carries(topology.channel(node, port)))
        .findFirst()
        .orElse(IntervalTable.NO_PORT);
  }
}
