package frond.protocols.runtime;

import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import java.util.List;
import java.util.stream.IntStream;

/** A topology as the runtime sees it. */
final class WiredNetwork implements Network {
  private final Topology topology;
  private final List<String> names;
  private final int[] farPorts; // by channel; kept because every send asks

  WiredNetwork(Topology topology) {
    this.topology = topology;
    names = topology.nodes().stream().map(Node::name).toList();
    farPorts = IntStream.range(0, topology.channelCount()).map(topology::portIn).toArray();
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public int ports(int node) {
    return topology.degree(node);
  }

  @Override
  public int neighbour(int node, int port) {
    return topology.neighbour(node, port);
  }

  @Override
  public int farPort(int node, int port) {
    return farPorts[topology.channel(node, port)];
  }

  @Override
  public long channel(int node, int port) {
    return topology.channel(node, port);
  }

  @Override
  public long channelCount() {
    return farPorts.length;
  }
}
