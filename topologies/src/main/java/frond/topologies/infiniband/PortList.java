package frond.topologies.infiniband;

import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft.End;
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
import java.util.stream.Collectors;

/**
 * A fabric told port by port, as {@code iblinkinfo} and {@code ibnetdiscover -p} tell it. They give
 * no GUID of an adapter, only those of its ports, and {@code iblinkinfo} may give no more of a
 * cable's far end than its LID and description. This finds the nodes.
 */
final class PortList {
  /** The GUID of a port for which the file gives none. */
  static final long NO_GUID = 0;

  /**
   * Connect-IB numbers an adapter's second port this far from its first; others count up by one.
   */
  private static final int GUID_STRIDE = 8;

  private static final int MOST_ADAPTER_PORTS = 2;
  private static final Pattern NO_PART_OF_THE_WIRING =
      Pattern.compile("(?:#|ibwarn:|src/|\\S*+(?: \\S*+)?(?<=[$#])(?: |$)).*|");

  /** A switch's ports share its GUID and its LID. */
  record Port(long guid, int lid, int number, String description) {
    private Port withoutGuid() {
      return new Port(NO_GUID, lid, number, description);
    }
  }

  private record Cable(Place place, Port here, Port there, int lanes, String speed) {}

  private final Draft draft;
  private final FabricDraft fabric;
  private final Map<Port, Place> ports = new LinkedHashMap<>();
  private final Map<Port, Port> byNumber = new HashMap<>();
  private final Set<Long> switches = new HashSet<>();
  private final List<Cable> cables = new ArrayList<>();

  private boolean listsAdapters;

  PortList(Draft draft) {
    this.draft = draft;
    fabric = new FabricDraft(draft);
  }

  /** Notes a port that has a GUID, and returns it as it was first seen. */
  Port add(Place place, Port port, boolean ofSwitch) {
    Port first = byNumber.computeIfAbsent(new Port(port.guid(), 0, port.number(), ""), key -> port);
    ports.putIfAbsent(first, place);
    if (ofSwitch) {
      switches.add(port.guid());
    }
    return first;
  }

  void cable(Place place, Port here, Port there, int lanes, String speed) {
    cables.add(new Cable(place, here, there, lanes, speed));
  }

  /** Lets a title, a warning or a shell's prompt pass, and refuses any other line. */
  void skip(Place place, String line) {
    boolean isTitle =
        ports.isEmpty() && !line.contains("==(") && !line.matches("(?i)(SW|CA|RT)\\b.*");
    if (!isTitle && !NO_PART_OF_THE_WIRING.matcher(line).matches()) {
      throw place.bad("expected a port's line, not " + Source.quote(line));
    }
  }

  void finish() {
    // iblinkinfo -l names no kinds, but only a switch has several ports under one GUID.
    Set<Long> seen = new HashSet<>();
    ports.keySet().stream()
        .map(Port::guid)
        .filter(guid -> guid != NO_GUID && !seen.add(guid))
        .forEach(switches::add);
    listsAdapters = !switches.containsAll(seen);
    Map<Port, List<Port>> byLook =
        ports.keySet().stream().collect(Collectors.groupingBy(Port::withoutGuid));
    Map<Port, Port> peerLooks = new HashMap<>();
    cables.forEach(c -> peerLooks.put(c.here(), c.there().withoutGuid()));
    List<Port> farEnds = cables.stream().map(cable -> farEnd(cable, byLook, peerLooks)).toList();
    Map<Long, Port> byGuid = new HashMap<>();
    ports.keySet().forEach(port -> byGuid.put(port.guid(), port));
    Map<Port, End> ends = new HashMap<>();
    ports.forEach((port, place) -> ends.put(port, declare(place, port, byGuid)));
    for (int at = 0; at < cables.size(); at++) {
      Cable cable = cables.get(at);
      End here = Objects.requireNonNull(ends.get(cable.here()));
      End there = Objects.requireNonNull(ends.get(farEnds.get(at)));
      fabric.cable(cable.place(), here, there, cable.lanes(), cable.speed());
    }
    fabric.finish();
  }

  private Port farEnd(Cable cable, Map<Port, List<Port>> byLook, Map<Port, Port> peerLooks) {
    Port there = cable.there();
    List<Port> alike = byLook.getOrDefault(there.withoutGuid(), List.of());
    Port back = cable.here().withoutGuid();
    List<Port> found =
        alike.stream()
            .filter(
                port ->
                    there.guid() == NO_GUID
                        ? alike.size() == 1 || back.equals(peerLooks.get(port))
                        : port.equals(there))
            .toList();
    if (found.size() == 1) {
      return found.get(0);
    }
    String name = Source.quote(there.description());
    if (found.size() > 1) {
      throw cable
          .place()
          .bad("several nodes are " + name + " and have no LID of their own; use iblinkinfo -l");
    }
    // Old releases and --switches-only give adapters no lines. A switch always has them.
    if (listsAdapters || there.number() > MOST_ADAPTER_PORTS) {
      throw cable.place().bad("the ports of " + name + " are not listed; the file may be cut off");
    }
    draft.notes().add("nodes that are seen only at the far end of a cable are taken for adapters");
    ports.putIfAbsent(there, cable.place());
    return there;
  }

  private End declare(Place place, Port port, Map<Long, Port> byGuid) {
    boolean isSwitch = switches.contains(port.guid());
    String number = Integer.toString(port.number());
    String id =
        port.guid() == NO_GUID
            ? "H-" + port.description() + "-lid" + port.lid()
            : (isSwitch ? "S-" : "H-")
                + Address.format(isSwitch ? port.guid() : firstPort(port, byGuid)).substring(2);
    if (!fabric.has(id)) {
      fabric.declare(place, id, isSwitch, port.description());
    }
    if (port.guid() != NO_GUID) {
      fabric.address(
          place,
          id,
          isSwitch ? Address.SWITCH_PORT : number,
          new Address(port.guid(), port.lid(), 0));
    }
    return new End(id, number);
  }

  /** The GUID of the adapter's first port, if that is listed, and else the port's own. */
  private static long firstPort(Port port, Map<Long, Port> byGuid) {
    for (int stride : new int[] {1, GUID_STRIDE}) {
      Port first = byGuid.get(port.guid() - (long) stride * (port.number() - 1));
      if (first != null && first.number() == 1 && first.description().equals(port.description())) {
        return first.guid();
      }
    }
    return port.guid();
  }
}
