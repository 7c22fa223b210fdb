package frond.routing.foreign.opensm;

import frond.topologies.infiniband.Address;
import frond.topologies.model.Topology;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;

/**
 * The QoS policy under which OpenSM gives each path the level of its destination. Every level above
 * the default, 0, has one group of ports and one rule.
 */
public final class QosPolicy {
  private static final int GUIDS_A_LINE = 4;

  private final SortedMap<Integer, SortedSet<String>> guidsByLevel = new TreeMap<>();

  public QosPolicy(Topology topology, IntUnaryOperator levelOfNode) {
    Subnet subnet = new Subnet(topology);
    for (int node = 0; node < topology.nodeCount(); node++) {
      int level = levelOfNode.applyAsInt(node);
      if (level > 0) {
        SortedSet<String> guids = guidsByLevel.computeIfAbsent(level, unused -> new TreeSet<>());
        guids.add(Address.format(subnet.address(node).guid()));
        Address.builtInto(topology.node(node))
            .values()
            .forEach(inside -> guids.add(Address.format(inside.guid())));
      }
    }
  }

  public void writeTo(Writer out) throws IOException {
    StringBuilder groups = new StringBuilder();
    StringBuilder levels = new StringBuilder(level("default", 0));
    StringBuilder rules = new StringBuilder();
    guidsByLevel.forEach(
        (level, guids) -> {
          String name = "level" + level;
          groups.append(group(name, List.copyOf(guids)));
          levels.append(level(name, level));
          rules.append(
              entry("qos-match-rule", field("destination", name) + field("qos-level-name", name)));
        });
    out.write("# A path has the service level of its destination.\n");
    out.write(section("port-groups", groups));
    out.write(section("qos-levels", levels));
    out.write(section("qos-match-rules", rules));
  }

  private static String group(String name, List<String> guids) {
    StringBuilder fields = new StringBuilder(field("name", name));
    for (int from = 0; from < guids.size(); from += GUIDS_A_LINE) {
      List<String> line = guids.subList(from, Math.min(guids.size(), from + GUIDS_A_LINE));
      fields.append(field("port-guid", String.join(", ", line)));
    }
    return entry("port-group", fields.toString());
  }

  private static String level(String name, int level) {
    return entry("qos-level", field("name", name) + field("sl", Integer.toString(level)));
  }

  private static String field(String key, String value) {
    return "    " + key + ": " + value + "\n";
  }

  private static String entry(String kind, String fields) {
    return "  " + kind + "\n" + fields + "  end-" + kind + "\n";
  }

  /** OpenSM takes no empty section. */
  private static String section(String kind, CharSequence entries) {
    return entries.isEmpty() ? "" : kind + "\n" + entries + "end-" + kind + "\n";
  }
}
