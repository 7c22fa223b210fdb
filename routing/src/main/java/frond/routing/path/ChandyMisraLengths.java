package frond.routing.path;

import frond.plan.Costs;
import frond.protocols.paths.ChandyMisra;
import frond.protocols.paths.Lengths;
import frond.protocols.runtime.Network;
import frond.protocols.runtime.Schedule;
import frond.protocols.runtime.Simulation;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.List;

/**
 * Least lengths towards one destination at a time, by Chandy–Misra from that destination over the
 * reversed edges. A run takes at most two messages for each channel. Use one instance per thread.
 */
public final class ChandyMisraLengths {
  private static final long[] NO_EDGES = {};

  private final Topology topology;
  private final Network network;
  private final long[][] reversedWeights; // by node and port: the length of the way in
  private final Schedule schedule = ChandyMisra.shortestFirst();
  private int rounds;

  public ChandyMisraLengths(Costs costs) {
    topology = costs.topology();
    network = Network.of(topology);
    reversedWeights = new long[topology.nodeCount()][];
    for (int node = 0; node < reversedWeights.length; node++) {
      reversedWeights[node] = new long[topology.degree(node)];
      for (int port = 0; port < topology.degree(node); port++) {
        int inward = topology.reverse(topology.channel(node, port));
        reversedWeights[node][port] =
            topology.carries(inward) ? costs.length(inward) : Lengths.INFINITE;
      }
    }
  }

  /**
   * Fills in each node's least length to {@code destination}, or {@link Costs#UNREACHABLE}. No
   * route passes through a host.
   *
   * @return the messages sent, acknowledgements included
   */
  public long towards(int destination, long[] lengthsOut) {
    List<ChandyMisra> nodes = new ArrayList<>(reversedWeights.length);
    for (int node = 0; node < reversedWeights.length; node++) {
      boolean spreads = node == destination || !topology.isHost(node);
      nodes.add(new ChandyMisra(spreads ? reversedWeights[node] : NO_EDGES, node == destination));
    }
    Simulation<?> run = new Simulation<>(network, nodes, schedule).run();
    if (!nodes.get(destination).hasEnded()) {
      throw new IllegalStateException("the run fell silent before its initiator saw it end");
    }
    for (int node = 0; node < nodes.size(); node++) {
      long length = nodes.get(node).distance();
      lengthsOut[node] = length == Lengths.INFINITE ? Costs.UNREACHABLE : length;
    }
    rounds = run.rounds();
    return run.messages();
  }

  /** The longest chain of messages in the last run. */
  public int rounds() {
    return rounds;
  }
}
