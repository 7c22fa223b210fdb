package frond.routing.foreign.opensm;

import frond.topologies.infiniband.Address;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.util.Objects;
import java.util.regex.Pattern;

/** A topology's InfiniBand addresses and port numbers. Each of its hosts has at most one port. */
final class Subnet {
  private static final Pattern PORT_NUMBER = Pattern.compile("[1-9]\\d?|1\\d\\d|2[0-4]\\d|25[0-4]");

  private final Topology topology;

  Subnet(Topology topology) {
    this.topology = topology;
  }

  boolean isCabledHost(int node) {
    return topology.isHost(node) && topology.degree(node) > 0;
  }

  /** The address of a switch or of a cabled host. */
  Address address(int node) {
    String port =
        topology.isHost(node)
            ? Objects.requireNonNullElse(topology.portName(topology.channel(node, 0)), "")
            : Address.SWITCH_PORT;
    return Address.of(topology.node(node), port).orElseThrow(() -> lacks("GUID", node));
  }

  /** The number on the cabinet of the port by which a channel leaves. */
  int portNumber(int channel) {
    String name = topology.portName(channel);
    if (name == null || !PORT_NUMBER.matcher(name).matches()) {
      throw lacks("port numbers", topology.tail(channel));
    }
    return Integer.parseInt(name);
  }

  BadInputException lacks(String what, int node) {
    return BadInputException.in(
        topology.name(),
        "gives no %s for %s; describe the running fabric with ibnetdiscover or opensm-subnet.lst"
            .formatted(what, Source.quote(topology.nodeName(node))));
  }
}
