package frond.routing.foreign.opensm;

import frond.topologies.infiniband.Address;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The multicast tables in {@code opensm.mcfdbs} or ibdiagnet's {@code .mcfdbs}.
 *
 * <pre>
 * Switch 0x0002c9010bb90090
 * LID    : Out Port(s)
 * 0xC000 : 0x001  0x00A
 * </pre>
 */
final class MulticastDump {
  private static final Pattern HEADING = Pattern.compile("Switch 0x(\\p{XDigit}{1,16})\\b.*");
  private static final Pattern GROUP =
      Pattern.compile("MC Group 0x(\\p{XDigit}{4}).* sl_flow_hop=0x(\\p{XDigit})\\p{XDigit}{7}.*");
  private static final String ROW = "a multicast LID and its ports";
  private static final int HIGHEST_MULTICAST_LID = 0xFFFE;

  private final ByteLines lines;
  private final Ports ports;
  private final Topology topology;
  private final SortedMap<Integer, Map<Integer, BitSet>> portsByLid = new TreeMap<>();
  private int current = Ports.NOBODY;

  MulticastDump(ByteLines lines, Ports ports) throws IOException {
    this.lines = lines;
    this.ports = ports;
    topology = ports.topology();
    while (lines.next()) {
      if (lines.takeHexPrefix()) {
        entry();
      } else {
        otherLine(lines.text());
      }
    }
  }

  /** The levels of each multicast LID in {@code opensm-sa.dump}, where groups may share a LID. */
  static Map<Integer, BitSet> levels(ByteLines lines) throws IOException {
    Map<Integer, BitSet> levels = new HashMap<>();
    while (lines.next()) {
      Matcher group = GROUP.matcher(lines.text());
      if (group.matches()) {
        levels
            .computeIfAbsent(Integer.parseInt(group.group(1), 16), lid -> new BitSet())
            .set(Integer.parseInt(group.group(2), 16));
      }
    }
    return levels;
  }

  /** The groups that have a tree, each on its own levels, or else on {@code otherLevel}. */
  List<MulticastGroup> groups(Map<Integer, BitSet> levels, int otherLevel) {
    BitSet other = new BitSet();
    other.set(otherLevel);
    List<MulticastGroup> groups = new ArrayList<>();
    portsByLid.forEach(
        (lid, tree) ->
            levels.getOrDefault(lid, other).stream()
                .forEach(level -> groups.add(new MulticastGroup(lid, level, tree))));
    return groups;
  }

  private void otherLine(String text) {
    Matcher heading = HEADING.matcher(text);
    if (heading.matches()) {
      long guid = Long.parseUnsignedLong(heading.group(1), 16);
      IntList nodes = ports.withPortGuid(guid);
      if (nodes.isEmpty() || topology.isHost(nodes.getInt(0))) {
        throw lines
            .place()
            .bad("the fabric " + topology.name() + " has no switch " + Address.format(guid));
      }
      current = nodes.getInt(0);
    } else if (!text.startsWith("LID")) {
      lines.skipRemark("a switch's heading, or " + ROW);
    }
  }

  private void entry() {
    int lid = lines.takeNumber(16);
    if (lid <= Address.HIGHEST_LID || lid > HIGHEST_MULTICAST_LID) {
      throw lines.expected(ROW);
    }
    if (current == Ports.NOBODY) {
      throw lines.place().bad("a group stands under no switch's heading");
    }
    BitSet numbers = new BitSet();
    while (lines.takeHexPrefix()) {
      int number = lines.takeNumber(16);
      if (number < 0 || number > LftDump.NO_PATH) {
        throw lines.expected(ROW);
      }
      numbers.set(number);
    }
    lines.requireEnd(ROW);
    for (int port = 0; port < topology.degree(current) && !numbers.isEmpty(); port++) {
      if (numbers.get(ports.number(current, port))) {
        portsByLid
            .computeIfAbsent(lid, key -> new TreeMap<>())
            .computeIfAbsent(current, key -> new BitSet())
            .set(port);
      }
    }
  }
}
