package frond.routing.scheme.tree;

import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.Arrays;
import java.util.Optional;

/** Whether a forest serves every pair that has a way; one-way links and hosts can prevent it. */
final class Spanning {
  private Spanning() {}

  /** The forest, if it has no gap. */
  static Forest require(Topology topology, Forest forest) {
    Optional<String> gap = gap(topology, forest);
    if (gap.isPresent()) {
      throw BadInputException.in(
          topology.name(), gap.get() + "; use `scheme` compact, shortest, balanced or bounded");
    }
    return forest;
  }

  /** What keeps the forest from serving some pair, if anything does. */
  static Optional<String> gap(Topology topology, Forest forest) {
    int[] hostsTree = new int[topology.nodeCount()]; // by root: where the hosts next to it belong
    Arrays.fill(hostsTree, Forest.NONE);
    for (int node = 0; node < hostsTree.length; node++) {
      if (topology.isHost(node)) {
        hostsTree[forest.root(node)] = forest.root(node);
      }
    }
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int from = topology.tail(channel);
      int to = topology.head(channel);
      if (forest.root(from) == forest.root(to) || !topology.carries(channel)) {
        continue;
      }
      if (!Forest.isTwoWay(topology, channel)) {
        return Optional.of(
            "tree and ils need links that go both ways, and no such links join the ends of the"
                + " one-way link from %s to %s"
                    .formatted(topology.nodeName(from), topology.nodeName(to)));
      }
      if (topology.isHost(from)) {
        int served = hostsTree[forest.root(to)];
        if (served != Forest.NONE && served != forest.root(from)) {
          return Optional.of(
              "tree and ils need one tree of switches that reaches all hosts, but host %s joins"
                      .formatted(topology.nodeName(from))
                  + " separate parts of the network, and hosts never forward");
        }
        hostsTree[forest.root(to)] = forest.root(from);
      }
    }
    return Optional.empty();
  }
}
