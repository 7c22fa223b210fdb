package frond.protocols.paths;

import static frond.protocols.paths.Lengths.INFINITE;
import static frond.protocols.paths.Lengths.NO_PORT;

import frond.protocols.api.Input;
import frond.protocols.api.Option;
import frond.protocols.api.Report;
import frond.protocols.api.Trial;
import frond.protocols.runtime.GlobalState;
import frond.protocols.runtime.Network;
import frond.protocols.setup.Weights;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Sets up and judges the algorithms that give every node a whole table. */
final class TableObserver {
  static final Option TABLE =
      new Option("--table", "NODE", "Whose table to print (default: the first node's).");

  private static final int MOST_NODES = 2_000;

  final Network network;
  final Weights weights;
  private final Topology topology;
  private final int shown;
  private final long[][] whole; // the true lengths while nothing has failed

  TableObserver(Input input) {
    topology = input.topology();
    if (topology.nodeCount() > MOST_NODES) {
      throw BadInputException.in(
          input.text(),
          "%d nodes; run checks whole tables for up to %d"
              .formatted(topology.nodeCount(), MOST_NODES));
    }
    network = Network.of(topology);
    weights = new Weights(topology, input);
    shown = input.value(TABLE).map(topology::requireNode).orElse(0);
    whole = trueLengths(channel -> true);
    long apart =
        Arrays.stream(whole)
            .flatMapToLong(Arrays::stream)
            .filter(length -> length == INFINITE)
            .count();
    if (apart > 0) {
      input.leaveOut(
          String.format(
              Locale.ROOT,
              "%,d of the %,d ordered pairs of nodes, which no route joins",
              apart,
              network.size() * (network.size() - 1L)));
    }
  }

  TableBuilder.Site site(int node) {
    return new TableBuilder.Site(
        node, network.size(), !topology.isHost(node), TrueLengths.outOf(node, weights));
  }

  /** The least lengths from a node while nothing has failed. Not to be changed. */
  long[] wholeLengths(int node) {
    return whole[node];
  }

  <M> Trial<M> observe(List<? extends TableBuilder<M>> nodes) {
    return new Trial<M>(network, nodes)
        .eventually(
            "every table gives shortest routes over the links that work",
            state -> areShortest(nodes, state))
        .comparingStatesBy(node -> stateOf(nodes.get(node)))
        .measuredBy(length -> TrueLengths.text(length, weights))
        .reporting(state -> report(nodes, state));
  }

  private static Object stateOf(TableBuilder<?> node) {
    return List.of(LongList.of(node.distances()), IntList.of(node.ports.clone()), node.memory());
  }

  private long[][] trueLengths(IntPredicate works) {
    return network
        .nodes()
        .mapToObj(n -> TrueLengths.from(n, weights, works))
        .toArray(long[][]::new);
  }

  private boolean areShortest(List<? extends TableBuilder<?>> nodes, GlobalState<?> state) {
    IntPredicate works = channel -> state.isOpen(topology.tail(channel), topology.portOut(channel));
    boolean allWork = IntStream.range(0, topology.channelCount()).allMatch(works);
    long[][] truth = allWork ? whole : trueLengths(works);
    return network
        .nodes()
        .filter(state::isUp)
        .allMatch(
            node ->
                Arrays.equals(nodes.get(node).distances, truth[node])
                    && network
                        .nodes()
                        .allMatch(
                            to -> leadsOn(node, nodes.get(node).ports[to], to, truth, works)));
  }

  private boolean leadsOn(int node, int port, int to, long[][] truth, IntPredicate works) {
    if (port == NO_PORT) {
      return node == to || truth[node][to] == INFINITE;
    }
    int channel = topology.channel(node, port);
    int next = topology.head(channel);
    return topology.carries(channel)
        && works.test(channel)
        && (next == to || !topology.isHost(next))
        && weights.length(channel) + truth[next][to] == truth[node][to];
  }

  private Report report(List<? extends TableBuilder<?>> nodes, GlobalState<?> state) {
    Map<String, Map<String, Number>> distances = new LinkedHashMap<>();
    Map<String, Map<String, String>> nextHops = new LinkedHashMap<>();
    List<String> lines = new ArrayList<>();
    for (int node : network.nodes().filter(state::isUp).toArray()) {
      Map<String, Number> lengthTo = new LinkedHashMap<>();
      Map<String, String> via = new LinkedHashMap<>();
      TableBuilder<?> table = nodes.get(node);
      for (int to = 0; to < nodes.size(); to++) {
        if (table.ports[to] != NO_PORT) {
          lengthTo.put(network.name(to), weights.valueOfLength(table.distances[to]));
          via.put(network.name(to), network.name(network.neighbour(node, table.ports[to])));
        }
      }
      distances.put(network.name(node), lengthTo);
      nextHops.put(network.name(node), via);
      if (node == shown) {
        lines.add("The table of " + network.name(node) + ":");
        via.forEach((to, next) -> lines.add("  " + to + ": " + lengthTo.get(to) + ", via " + next));
      }
    }
    return Report.of("distances", distances)
        .with("via", nextHops)
        .saying(lines.isEmpty() ? List.of(network.name(shown) + " is down.") : lines);
  }
}
