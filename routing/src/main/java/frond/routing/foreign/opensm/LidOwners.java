package frond.routing.foreign.opensm;

import frond.topologies.infiniband.Address;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntRBTreeSet;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which LIDs of a dump are whose. A GUID in the dump outranks the fabric's LID, which can age. */
final class LidOwners {
  private static final int MOST_LIDS_A_PORT = 128;

  private final Topology topology;
  private final Subnet subnet;
  private final LftDump dump;
  private final List<IntSortedSet> lids = new ArrayList<>();
  private final BitSet unowned;

  LidOwners(Topology topology, LftDump dump, LftDump.@Nullable Table[] tableOf) {
    this.topology = topology;
    this.dump = dump;
    subnet = new Subnet(topology);
    unowned = (BitSet) dump.routedLids().clone();
    Map<Long, List<Integer>> lidsByGuid = new HashMap<>();
    unowned.stream()
        .forEach(
            lid -> lidsByGuid.computeIfAbsent(dump.portGuid(lid), g -> new ArrayList<>()).add(lid));
    for (int node = 0; node < topology.nodeCount(); node++) {
      lids.add(new IntRBTreeSet());
      if (!topology.isHost(node) || subnet.isCabledHost(node)) {
        claim(node, subnet.address(node), lidsByGuid);
      }
      for (Address builtIn : Address.builtInto(topology.node(node)).values()) {
        claim(node, builtIn, lidsByGuid);
      }
    }
    for (int host = 0; host < topology.nodeCount() && !unowned.isEmpty(); host++) {
      LftDump.Table edge = subnet.isCabledHost(host) ? tableOf[topology.neighbour(host, 0)] : null;
      if (edge != null && !lids.get(host).isEmpty()) {
        claimFurtherLids(host, edge);
      }
    }
  }

  /** A node's LIDs in ascending order; none if nothing tells of any. */
  int[] of(int node) {
    return lids.get(node).toIntArray();
  }

  /** The LIDs that have routes but belong to no port of the fabric. */
  int strays() {
    return unowned.cardinality();
  }

  private void claim(int node, Address address, Map<Long, List<Integer>> lidsByGuid) {
    List<Integer> named = address.guid() == 0 ? null : lidsByGuid.get(address.guid());
    if (named != null) {
      named.forEach(lid -> give(lid, node));
    }
    if (named == null || named.contains(address.lid())) {
      for (int lid = address.lid(); lid < address.lid() + address.lidCount(); lid++) {
        if (dump.portGuid(lid) == 0) {
          give(lid, node);
        }
      }
    }
  }

  /** Neither opensm-subnet.lst nor opensm.fdbs states the LMC, but the last hop shows it. */
  private void claimFurtherLids(int host, LftDump.Table edge) {
    int port = subnet.portNumber(topology.reverse(topology.channel(host, 0)));
    int base = lids.get(host).firstInt();
    for (int lid = base + 1; lid < base + MOST_LIDS_A_PORT; lid++) {
      if (unowned.get(lid) && dump.portGuid(lid) == 0 && edge.port(lid) == port) {
        give(lid, host);
      }
    }
  }

  private void give(int lid, int node) {
    lids.get(node).add(lid);
    unowned.clear(lid);
  }
}
