package frond.routing.foreign.opensm;

import frond.plan.ClassRule;
import frond.plan.IntervalTable;
import frond.plan.LaneMap;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.ServiceLevels;
import frond.plan.request.BufferModel;
import frond.plan.request.RoutingRequest;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.foreign.table.DestinationTables;
import frond.routing.lanes.LaneRouter;
import frond.routing.lanes.LaneRoutes;
import frond.topologies.infiniband.Adapters;
import frond.topologies.infiniband.Address;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What OpenSM is given: tables, a service level for each destination, and a tree for multicast.
 *
 * <p>With an LMC, the loads that are reported are those of the first LIDs. A switch's own LID is
 * reached as a host on it is, and a switch without hosts by fewest hops. Where routes have a set of
 * ports, the hosts take them in turn.
 *
 * @param routes with a host for each LID that has paths of its own
 */
public record SubnetExport(Routes routes, LaneRoutes lanes) {
  /** InfiniBand's lanes for data. */
  public static final int MOST_LANES = 15;

  /** Spreads routes anew over an {@linkplain LftExport#requireExportable exportable} fabric. */
  public static SubnetExport spread(
      Topology fabric, int maxLanes, RoutingRequest request, Progress progress) {
    Subnet subnet = new Subnet(fabric);
    Adapters adapters = new Adapters(fabric);
    IntArrayList hosts = new IntArrayList(IntStream.range(0, fabric.nodeCount()).toArray());
    IntArrayList offsets = new IntArrayList(new int[fabric.nodeCount()]);
    for (int host : Arrays.stream(fabric.endpoints()).filter(subnet::isCabledHost).toArray()) {
      Address address = subnet.address(host);
      for (int offset = 1; offset < address.lidCount(); offset++) {
        adapters.addAlias(host, offset, new Address(address.guid(), address.lid() + offset, 0));
        hosts.add(host);
        offsets.add(offset);
      }
    }
    int addresses = 1 + offsets.intStream().max().orElse(0);
    LaneRoutes lanes =
        LaneRouter.route(fabric, Math.min(maxLanes, MOST_LANES), addresses, request, progress);
    Topology topology = adapters.topology();
    Routes routes =
        DestinationTables.routes(
            topology,
            node ->
                host -> {
                  if (topology.degree(host) == 0) {
                    return IntervalTable.NO_PORT;
                  }
                  int uplink = topology.channel(host, 0);
                  return topology.head(uplink) == node
                      ? topology.portIn(uplink)
                      : lanes.port(node, hosts.getInt(host), offsets.getInt(host));
                });
    return new SubnetExport(routes, lanes);
  }

  /** Routes that are proved to deliver, on one lane. Hosts take the ports of a set in turn. */
  public static SubnetExport of(Routes routes) {
    Routes single =
        routes.groups() == 0
            ? routes
            : DestinationTables.routes(
                routes.topology(), node -> host -> onePort(routes.table(node), routes.label(host)));
    return new SubnetExport(single, LaneRoutes.of(single));
  }

  private static int onePort(IntervalTable table, int label) {
    int hop = table.lookup(label);
    return IntervalTable.isGroup(hop)
        ? table.group(hop).port(label % table.group(hop).size())
        : hop;
  }

  /** The level of the packets for a node, which is also their lane. */
  public int level(int node) {
    Topology topology = routes.topology();
    int home =
        topology.isHost(node) && topology.degree(node) > 0 ? topology.neighbour(node, 0) : node;
    return topology.isHost(home) ? 0 : lanes.laneInto(home);
  }

  /** Has the verifier check the routes on their levels, with all hosts in a multicast group. */
  public Verification prove(Progress progress) {
    ClassRule rule =
        lanes.laneCount() == 1
            ? new ClassRule.Single()
            : new ServiceLevels(
                routes, (from, to) -> level(to), (node, in, out) -> LaneMap.IDENTITY);
    Plan plan = new Plan("opensm", Metric.HOPS, routes, BufferModel.LINK, rule);
    List<MulticastGroup> everyone =
        lanes.multicastTree().stream()
            .map(tree -> new MulticastGroup(Address.HIGHEST_LID + 1, 0, tree.portsBetweenHosts()))
            .toList();
    return Verifier.verify(plan, MulticastGroup.dependencies(everyone, plan), progress);
  }
}
