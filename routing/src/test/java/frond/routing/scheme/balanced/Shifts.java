package frond.routing.scheme.balanced;

import frond.plan.Routes;
import frond.topologies.model.Topology;

/** Traffic in which each host sends to the one a fixed number of places on. */
final class Shifts {
  private Shifts() {}

  /** The most flows of any one shift on a channel, under routes without sets. */
  static int worst(Routes routes, int[] hosts) {
    Topology topology = routes.topology();
    int most = 0;
    for (int shift = 1; shift < hosts.length; shift++) {
      int[] flows = new int[topology.channelCount()];
      for (int place = 0; place < hosts.length; place++) {
        int destination = hosts[(place + shift) % hosts.length];
        for (int node = hosts[place]; node != destination; ) {
          int channel = topology.channel(node, routes.port(node, destination));
          most = Math.max(most, ++flows[channel]);
          node = topology.head(channel);
        }
      }
    }
    return most;
  }
}
