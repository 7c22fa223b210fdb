package frond.topologies.infiniband;

import frond.topologies.model.Arc;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.read.NodeDraft;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What all formats of a fabric need: cables told apart by port, link rates, and names.
 *
 * <p>A node is named by its description, or as {@code S-GUID} or {@code H-GUID} where descriptions
 * repeat. Bandwidth is the data rate of the link's width and speed.
 */
final class FabricDraft {
  /** The data rate of one lane, by the speed's name and by OpenSM's and iblinkinfo's figures. */
  private static final Map<String, Double> GIGABITS_A_LANE =
      Map.ofEntries(
          Map.entry("SDR", 2.0),
          Map.entry("2.5", 2.0),
          Map.entry("DDR", 4.0),
          Map.entry("5", 4.0),
          Map.entry("QDR", 8.0),
          Map.entry("10", 8.0),
          Map.entry("FDR10", 10.0),
          Map.entry("FDR", 13.64),
          Map.entry("14", 13.64),
          Map.entry("EDR", 25.0),
          Map.entry("25", 25.0),
          Map.entry("HDR", 50.0),
          Map.entry("50", 50.0),
          Map.entry("NDR", 100.0),
          Map.entry("100", 100.0),
          Map.entry("XDR", 200.0),
          Map.entry("200", 200.0),
          Map.entry("5.0", 4.0),
          Map.entry("10.0", 8.0),
          Map.entry("14.0625", 13.64),
          Map.entry("25.78125", 25.0),
          Map.entry("53.125", 50.0),
          Map.entry("106.25", 100.0),
          Map.entry("212.5", 200.0));

  /** The firmware's description of the adapter inside a switch that does SHARP's reductions. */
  private static final Pattern AGGREGATION_NODE = Pattern.compile("(?i)\\baggregation node\\b");

  private record Described(NodeDraft node, String description) {}

  private final Draft draft;
  private final Map<String, Described> nodes = new LinkedHashMap<>();
  private final Map<End, End> peers = new HashMap<>();
  private final List<LinkDraft> cables = new ArrayList<>();
  private final Set<String> aggregationNodes = new HashSet<>();
  private final Map<End, Address> aggregationPorts = new HashMap<>();

  FabricDraft(Draft draft) {
    this.draft = draft;
  }

  boolean has(String id) {
    return nodes.containsKey(id) || aggregationNodes.contains(id);
  }

  /** Adds a node. Adapters and routers are hosts: within a subnet they forward nothing. */
  void declare(Place place, String id, boolean isSwitch, String description) {
    if (!isSwitch && AGGREGATION_NODE.matcher(description).find()) {
      aggregationNodes.add(id);
      return;
    }
    NodeDraft node = draft.declare(place, id);
    if (!isSwitch) {
      node.makeHost();
    }
    nodes.put(id, new Described(node, description.strip()));
  }

  void address(Place place, String id, String port, Address address) {
    if (!address.isValid()) {
      throw place.bad("LID %d with LMC %d is out of range".formatted(address.lid(), address.lmc()));
    }
    if (aggregationNodes.contains(id)) {
      aggregationPorts.put(new End(id, port), address);
    } else {
      draft.node(place, id).attribute(Address.key(port), address.text());
    }
  }

  /** Keeps an adapter's own GUID, by which ibdiagnet's files know it. */
  void adapterGuid(Place place, String id, long guid) {
    if (!aggregationNodes.contains(id)) {
      draft.node(place, id).attribute(Address.ADAPTER_GUID, Address.format(guid));
    }
  }

  /** Adds a cable, unless its other end has listed it already. */
  void cable(Place place, End here, End there, int lanes, String speed) {
    if (there.equals(peers.get(here))) {
      return;
    }
    for (End end : List.of(here, there)) {
      if (peers.containsKey(end)) {
        throw place.bad("port " + end.port() + " of " + Source.quote(end.id()) + " has two cables");
      }
    }
    peers.put(here, there);
    peers.put(there, here);
    Double gigabits = GIGABITS_A_LANE.get(speed);
    Arc arc =
        gigabits == null || lanes == 0 ? Arc.PLAIN : new Arc(null, null, lanes * gigabits * 1e9);
    cables.add(new LinkDraft(place, here, there, Direction.BOTH, arc, arc));
  }

  void finish() {
    for (LinkDraft cable : cables) {
      if (aggregationNodes.contains(cable.from().id())) {
        buildIn(cable.from(), cable.to());
      } else if (aggregationNodes.contains(cable.to().id())) {
        buildIn(cable.to(), cable.from());
      } else {
        draft.add(cable);
      }
    }
    draft
        .notes()
        .count(
            "aggregation nodes, each taken as part of its switch and as no host",
            aggregationNodes.size());
    nameNodes();
  }

  /** An aggregation node is left as the address of the port at which its switch has it. */
  private void buildIn(End inside, End ofSwitch) {
    Address address = aggregationPorts.get(inside);
    Described owner = nodes.get(ofSwitch.id());
    if (address != null && owner != null) {
      owner.node().attribute(Address.key(Objects.requireNonNull(ofSwitch.port())), address.text());
    }
  }

  /** Names each node by its description, or by its id where that does not tell it apart. */
  private void nameNodes() {
    Map<String, Integer> uses = new HashMap<>();
    nodes.values().forEach(node -> uses.merge(node.description(), 1, Integer::sum));
    List<String> byId = new ArrayList<>();
    nodes.forEach(
        (id, node) -> {
          String description = node.description();
          boolean shared = !description.isEmpty() && uses.getOrDefault(description, 0) > 1;
          node.node().label(shared || description.isEmpty() ? id : description);
          if (shared) {
            byId.add(id);
          }
        });
    draft.notes().list("nodes that share a description, named by their GUID", byId);
  }
}
