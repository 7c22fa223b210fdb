package frond.protocols.wave;

import frond.protocols.api.Report;
import frond.protocols.api.Scenario;
import frond.protocols.api.Trial;
import frond.protocols.runtime.Network;
import frond.protocols.setup.Rooted;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jgrapht.alg.util.UnionFind;

/** What must hold of every wave from one root. */
final class WaveObserver {
  private WaveObserver() {}

  /** Observes a wave that must reach exactly {@code members}, of which the first is the root. */
  static <M> Trial<M> observe(
      Network network, List<? extends TreeNode<M>> nodes, List<Integer> members) {
    int root = members.get(0);
    return new Trial<M>(network, nodes)
        .always(
            "the root ends the wave only when every node has done its share",
            state ->
                state.lastNode() != root
                    || !nodes.get(root).finished
                    || members.stream().allMatch(node -> nodes.get(node).finished))
        .eventually("the root ends the wave", state -> nodes.get(root).finished)
        .eventually("the parents form a spanning tree", state -> spans(network, nodes, members));
  }

  /**
   * A wave over all nodes that sends one message each way over every link.
   *
   * @param member makes a node, given whether it is the root
   */
  static <M> Scenario overAllLinks(Rooted start, Function<Boolean, TreeNode<M>> member) {
    Network network = Network.of(start.topology());
    int root = start.root();
    List<Integer> members = new ArrayList<>(List.of(root));
    network.nodes().filter(node -> node != root).forEach(members::add);
    return seed -> {
      List<TreeNode<M>> nodes = network.nodes().mapToObj(n -> member.apply(n == root)).toList();
      return observe(network, nodes, members)
          .eventually(
              "exactly 2E messages are sent", state -> state.messages() == network.channelCount())
          .reporting(state -> tree(network, nodes, root).saying(treeLines(network, nodes, root)));
    };
  }

  private static boolean spans(
      Network network, List<? extends TreeNode<?>> nodes, List<Integer> members) {
    UnionFind<Integer> joined = new UnionFind<>(new LinkedHashSet<>(members));
    for (int node : members.subList(1, members.size())) {
      if (nodes.get(node).parent != TreeNode.NO_PARENT) {
        joined.union(node, network.neighbour(node, nodes.get(node).parent));
      }
    }
    return joined.numberOfSets() == 1;
  }

  static Report tree(Network network, List<? extends TreeNode<?>> nodes, int root) {
    return Report.of("root", network.name(root)).with("parents", parents(network, nodes));
  }

  private static List<String> treeLines(
      Network network, List<? extends TreeNode<?>> nodes, int root) {
    List<String> lines = new ArrayList<>(List.of("The tree from " + network.name(root) + ":"));
    parents(network, nodes).forEach((node, parent) -> lines.add("  " + node + " → " + parent));
    return lines;
  }

  private static Map<String, String> parents(Network network, List<? extends TreeNode<?>> nodes) {
    Map<String, String> parents = new LinkedHashMap<>();
    for (int node = 0; node < nodes.size(); node++) {
      int port = nodes.get(node).parent;
      if (port != TreeNode.NO_PARENT) {
        parents.put(network.name(node), network.name(network.neighbour(node, port)));
      }
    }
    return parents;
  }
}
