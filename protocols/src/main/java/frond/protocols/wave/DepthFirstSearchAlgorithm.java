package frond.protocols.wave;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Report;
import frond.protocols.api.Scenario;
import frond.protocols.runtime.Network;
import frond.protocols.setup.Preorder;
import frond.protocols.setup.Rooted;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Runs and observes {@link DepthFirstSearch}. */
@AutoService(Algorithm.class)
public final class DepthFirstSearchAlgorithm extends Algorithm {
  public DepthFirstSearchAlgorithm() {
    super(
        "dfs",
        "traversal: depth first, handing out the labels of interval routing",
        Assumption.reliable(),
        Rooted.ROOT);
  }

  @Override
  public Scenario read(Input input) {
    Rooted start = Rooted.read(input);
    Topology topology = start.topology();
    Network network = Network.of(topology);
    int root = start.root();
    IntPredicate usable = DepthFirstSearch.labellingChannels(topology, root);
    List<Integer> central = Preorder.from(root, topology, usable);
    Set<Integer> reached = Set.copyOf(central);
    input.leaveOut(
        network.nodes().filter(node -> !reached.contains(node)).mapToObj(network::name).toList(),
        "the search takes no one-way link and passes no host");
    return seed -> {
      List<DepthFirstSearch> nodes =
          network
              .nodes()
              .mapToObj(n -> new DepthFirstSearch(topology, n, n == root, usable))
              .toList();
      return WaveObserver.observe(network, nodes, central)
          .eventually(
              "the labels are those of a central search",
              state ->
                  IntStream.range(0, central.size())
                      .allMatch(label -> nodes.get(central.get(label)).label() == label))
          .eventually(
              "at most 2E messages are sent", state -> state.messages() <= network.channelCount())
          .reporting(state -> report(network, nodes, central));
    };
  }

  private static Report report(
      Network network, List<DepthFirstSearch> nodes, List<Integer> members) {
    Map<String, Integer> labels = new LinkedHashMap<>();
    List<String> lines = new ArrayList<>(List.of("Labels, and those of each subtree:"));
    for (int node : members) {
      DepthFirstSearch search = nodes.get(node);
      if (search.isReached()) {
        labels.put(network.name(node), search.label());
        String end = search.finished ? Integer.toString(search.subtreeEnd()) : "?";
        lines.add(
            "  %s: %d, [%d, %s)"
                .formatted(network.name(node), search.label(), search.label(), end));
      }
    }
    return WaveObserver.tree(network, nodes, members.get(0)).with("labels", labels).saying(lines);
  }
}
