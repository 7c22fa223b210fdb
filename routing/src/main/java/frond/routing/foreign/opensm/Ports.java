package frond.routing.foreign.opensm;

import frond.topologies.infiniband.Address;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.HexFormat;

/** Finds the nodes of imported tables by the GUIDs and LIDs in the files that come with them. */
final class Ports {
  static final int NOBODY = -1;

  private final Topology topology;
  private final Subnet subnet;
  private final IntList lids;
  private final int[] hostByLid = new int[Address.HIGHEST_LID + 1];
  private final Long2ObjectMap<IntList> byPortGuid = new Long2ObjectOpenHashMap<>();
  private final Long2ObjectMap<IntList> byAdapterGuid = new Long2ObjectOpenHashMap<>();

  Ports(LftImport.Tables tables) {
    topology = tables.routes().topology();
    subnet = new Subnet(topology);
    lids = tables.lids();
    Arrays.fill(hostByLid, NOBODY);
    for (int node = 0; node < topology.nodeCount(); node++) {
      if (!topology.isHost(node) || subnet.isCabledHost(node)) {
        add(byPortGuid, subnet.address(node).guid(), node);
      }
      if (subnet.isCabledHost(node) && lid(node) > 0) {
        hostByLid[lid(node)] = node;
      }
    }
    for (int host : topology.endpoints()) {
      if (subnet.isCabledHost(host)) {
        add(byAdapterGuid, adapterGuid(host), host);
      }
    }
  }

  private static void add(Long2ObjectMap<IntList> nodes, long guid, int node) {
    nodes.computeIfAbsent(guid, key -> new IntArrayList()).add(node);
  }

  /**
   * Where the fabric's file gives none: an adapter shares its port's GUID, or counts on from it.
   */
  private long adapterGuid(int host) {
    String stated = topology.node(host).attributes().getOrDefault(Address.ADAPTER_GUID, "");
    if (stated.matches("0x\\p{XDigit}{1,16}")) {
      return HexFormat.fromHexDigitsToLong(stated.substring(2));
    }
    long own = subnet.address(host).guid();
    long before = own - subnet.portNumber(topology.channel(host, 0));
    return byPortGuid.containsKey(before) ? own : before;
  }

  Topology topology() {
    return topology;
  }

  /** The number on the cabinet of a node's port. */
  int number(int node, int port) {
    return subnet.portNumber(topology.channel(node, port));
  }

  /** A host's LID in the tables, or 0. */
  int lid(int host) {
    return lids.getInt(host);
  }

  /** The host that has a LID, or {@link #NOBODY}. */
  int hostWithLid(int lid) {
    return lid < hostByLid.length ? hostByLid[lid] : NOBODY;
  }

  /** A switch, or all the hosts that stand for an adapter or else for a port. */
  IntList withGuid(long guid) {
    return byAdapterGuid.getOrDefault(guid, withPortGuid(guid));
  }

  /** A switch, or the hosts that stand for one port's LIDs. */
  IntList withPortGuid(long guid) {
    return byPortGuid.getOrDefault(guid, IntList.of());
  }

  /** A cabled host and those that stand for its port's other LIDs. */
  IntList onPortOf(int host) {
    return withPortGuid(subnet.address(host).guid());
  }
}
