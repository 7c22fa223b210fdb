package frond.openflow.fabric;

import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.Host;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A fabric with hosts, under names short enough for Linux interfaces: {@code s1} and {@code h1}
 * onwards, in the topology's order. Host n has the address 10.0.0.0 + n and the MAC n.
 *
 * @param cables each link between switches, once
 */
public record Layout(List<Bridge> bridges, List<Station> stations, List<DeviceLink> cables) {
  /** As many as the 16 bits of a host's number can tell apart. */
  public static final int MAX_HOSTS = 0xffff;

  /** A switch: its short name, and the topology's name for it. */
  public record Bridge(String name, String node, DeviceId device) {}

  /**
   * A host.
   *
   * @param node the topology's name for it, or for its switch if the topology has no hosts
   * @param group hosts can exchange packets if they are in the same group
   */
  public record Station(String name, String node, int number, Host host, int group) {}

  /** A topology that has hosts gets those; any other gets so many on each switch. */
  public static Layout of(Fabric fabric, int hostsPerSwitch) {
    Topology topology = fabric.topology();
    long hostCount =
        (long) topology.endpoints().length * (topology.hasHosts() ? 1 : hostsPerSwitch);
    if (hostCount > MAX_HOSTS) {
      throw BadInputException.in(
          topology.name(), "%,d hosts are more than %,d".formatted(hostCount, MAX_HOSTS));
    }
    List<Bridge> bridges = new ArrayList<>();
    fabric
        .switches()
        .forEachOrdered(
            node ->
                bridges.add(
                    new Bridge(
                        "s" + (bridges.size() + 1), topology.nodeName(node), fabric.device(node))));
    int[] groups = groups(topology);
    List<Station> stations = new ArrayList<>();
    for (int endpoint : topology.endpoints()) {
      for (ConnectPoint port : portsFor(fabric, endpoint, hostsPerSwitch)) {
        int number = stations.size() + 1;
        Host host =
            new Host(new MacAddress(number), port, List.of(IpAddress.v4((10 << 24) + number)));
        stations.add(
            new Station("h" + number, topology.nodeName(endpoint), number, host, groups[endpoint]));
      }
    }
    List<DeviceLink> cables =
        fabric.links().stream().filter(link -> link.src().compareTo(link.dst()) < 0).toList();
    return new Layout(bridges, stations, cables);
  }

  private static List<ConnectPoint> portsFor(Fabric fabric, int endpoint, int hostsPerSwitch) {
    int degree = fabric.topology().degree(endpoint);
    if (fabric.topology().isHost(endpoint)) {
      return degree == 0 ? List.of() : List.of(fabric.attachment(endpoint));
    }
    long last =
        IntStream.range(0, degree).mapToLong(p -> fabric.port(endpoint, p).value()).max().orElse(0);
    return IntStream.rangeClosed(1, hostsPerSwitch)
        .mapToObj(host -> new ConnectPoint(fabric.device(endpoint), new PortNumber(last + host)))
        .toList();
  }

  /** For each endpoint, the first one with a way to it and back. */
  private static int[] groups(Topology topology) {
    Reachability reachability = new Reachability(topology);
    int[] groups = new int[topology.nodeCount()];
    Arrays.fill(groups, -1);
    int[] endpoints = topology.endpoints();
    for (int first : endpoints) {
      if (groups[first] < 0) {
        IntPredicate both = reachability.from(first).and(reachability.towards(first));
        IntStream.of(endpoints).filter(both).forEach(endpoint -> groups[endpoint] = first);
      }
    }
    return groups;
  }
}
