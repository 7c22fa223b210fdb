package frond.openflow.net;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The switches and links at one moment. Immutable, so it may cross threads. */
public final class NetworkGraph {
  private final List<DeviceId> devices;
  private final List<DeviceLink> links;
  private final Map<DeviceId, List<DeviceLink>> egress = new HashMap<>();
  private final List<List<DeviceId>> clusters = new ArrayList<>();
  private final Map<DeviceId, Integer> clusterOf = new HashMap<>();
  private final Set<DeviceLink> tree = new HashSet<>();

  /** Each cable is two links, one for each direction. */
  public NetworkGraph(Collection<DeviceId> devices, Collection<DeviceLink> links) {
    this.devices = devices.stream().sorted().toList();
    this.links = links.stream().sorted((a, b) -> a.src().compareTo(b.src())).toList();
    for (DeviceLink link : this.links) {
      egress.computeIfAbsent(link.src().device(), device -> new ArrayList<>()).add(link);
    }
    for (DeviceId device : this.devices) {
      if (clusterOf.putIfAbsent(device, clusters.size()) == null) {
        clusters.add(growCluster(device));
      }
    }
  }

  private List<DeviceId> growCluster(DeviceId root) {
    List<DeviceId> members = new ArrayList<>(List.of(root));
    for (int at = 0; at < members.size(); at++) {
      for (DeviceLink link : egressLinks(members.get(at))) {
        if (clusterOf.putIfAbsent(link.dst().device(), clusters.size()) == null) {
          members.add(link.dst().device());
          tree.add(link);
          tree.add(link.reversed());
        }
      }
    }
    return List.copyOf(members);
  }

  /** In order of id. */
  public List<DeviceId> devices() {
    return devices;
  }

  /** In order of source. */
  public List<DeviceLink> links() {
    return links;
  }

  public List<DeviceLink> egressLinks(DeviceId device) {
    return List.copyOf(egress.getOrDefault(device, List.of()));
  }

  /** A switch's links in the breadth-first spanning tree of its part. */
  public List<DeviceLink> treeLinks(DeviceId device) {
    return egressLinks(device).stream().filter(tree::contains).toList();
  }

  /** The connected parts, each starting with its least id. */
  public List<List<DeviceId>> clusters() {
    return List.copyOf(clusters);
  }

  /** The switches that a switch can reach, itself included; none if it is unknown. */
  public List<DeviceId> clusterOf(DeviceId device) {
    Integer cluster = clusterOf.get(device);
    return cluster == null ? List.of() : clusters.get(cluster);
  }

  public boolean connects(DeviceId a, DeviceId b) {
    Integer cluster = clusterOf.get(a);
    return cluster != null && cluster.equals(clusterOf.get(b));
  }
}
