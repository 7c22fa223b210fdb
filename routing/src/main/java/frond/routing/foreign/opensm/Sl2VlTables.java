package frond.routing.foreign.opensm;

import frond.plan.LaneMap;
import frond.plan.ServiceLevels;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The lanes to which ports map service levels, in either of two forms.
 *
 * <pre>
 * 0x0002c90000000201 5 1 0x01 0x23 ...      ibdiagnet's .slvl: node, port in, port out, two lanes a byte
 *
 * Switch 0x0002c90000000201, base LID 13, "name"       opensm-sl2vl.dump
 * 5   1   : 0  1  2  3 ...
 * </pre>
 */
final class Sl2VlTables implements ServiceLevels.LaneTables {
  /** How OpenSM's dumps name a port. */
  static final Pattern HEADING =
      Pattern.compile("(?:Channel Adapter|Switch|Router) 0x(\\p{XDigit}{1,16}),.*");

  private static final String ROW = "two ports and the lanes of 16 levels";

  private final ByteLines lines;
  private final Ports ports;
  private final Topology topology;
  private final int[][] numbers; // by node and port
  // By switch, then by the numbers of the port out and the port in; for a host, one map.
  private final @Nullable LaneMap[][][] maps;
  private final Map<LaneMap, LaneMap> distinct = new HashMap<>();
  private @Nullable IntList underHeading;

  Sl2VlTables(ByteLines lines, Ports ports) throws IOException {
    this.lines = lines;
    this.ports = ports;
    topology = ports.topology();
    numbers = new int[topology.nodeCount()][];
    maps = new LaneMap[topology.nodeCount()][][];
    for (int node = 0; node < maps.length; node++) {
      int at = node;
      numbers[node] = new int[topology.degree(node)];
      Arrays.setAll(numbers[node], port -> ports.number(at, port));
      int size = 1 + (topology.isHost(node) ? 0 : Arrays.stream(numbers[node]).max().orElse(0));
      maps[node] = new LaneMap[size][size];
    }
    while (lines.next()) {
      readLine();
    }
  }

  private void readLine() {
    if (lines.takeHexPrefix()) {
      IntList nodes = ports.withGuid(lines.takeGuid());
      set(nodes, lines.takeNumber(10), lines.takeNumber(10), takeBytes());
    } else if (lines.isAtDigit() && underHeading != null) {
      set(
          underHeading,
          lines.takeNumber(10),
          lines.takeNumber(10),
          LaneMap.of(level -> takeLane()));
    } else {
      Matcher heading = HEADING.matcher(lines.text());
      if (heading.matches()) {
        underHeading = ports.withPortGuid(Long.parseUnsignedLong(heading.group(1), 16));
      } else {
        lines.skipRemark(ROW);
      }
    }
  }

  private LaneMap takeBytes() {
    long digits = 0;
    for (int level = 0; level < LaneMap.LEVELS; level += 2) {
      int twoLanes = lines.takeHexPrefix() ? lines.takeNumber(16) : ByteLines.NO_NUMBER;
      if (twoLanes < 0 || twoLanes > 0xff) {
        throw lines.expected(ROW);
      }
      digits = (digits << Byte.SIZE) | twoLanes;
    }
    return new LaneMap(digits);
  }

  private int takeLane() {
    int lane = lines.takeNumber(10);
    if (lane < 0 || lane > LaneMap.DROP) {
      throw lines.expected(ROW);
    }
    return lane;
  }

  private void set(IntList nodes, int in, int out, LaneMap read) {
    if (in < 0 || out < 0) {
      throw lines.expected(ROW);
    }
    lines.requireEnd(ROW);
    LaneMap map = distinct.computeIfAbsent(read, key -> key);
    for (int node : nodes) {
      if (topology.isHost(node)) {
        if (out == 0 || out == numbers[node][0]) {
          maps[node][0][0] = map;
        }
      } else if (Math.max(in, out) < maps[node].length) {
        LaneMap before = maps[node][out][in];
        if (before != null && !before.equals(map)) {
          throw lines.place().bad("a second, different row for " + way(node, in, out));
        }
        maps[node][out][in] = map;
      }
    }
  }

  /** Refuses a way between two cables for which the file has no row. */
  @Override
  public LaneMap at(int node, int portIn, int portOut) {
    if (topology.isHost(node)) {
      LaneMap own = maps[node][0][0];
      return own != null ? own : likeItsSwitch(node);
    }
    int in = numbers[node][portIn];
    int out = numbers[node][portOut];
    LaneMap map = maps[node][out][in];
    // Some tools leave out the way back by the same port, which no sound route takes.
    for (int other = 0; map == null && in == out && other < maps[node].length; other++) {
      map = maps[node][out][other];
    }
    if (map == null) {
      throw BadInputException.in(
          lines.source(),
          "gives no lanes for %s; it may be cut off, or of another fabric or time"
              .formatted(way(node, in, out)));
    }
    return map;
  }

  /** No cycle runs through a host's own link, so this guess has no bearing on a verdict. */
  private LaneMap likeItsSwitch(int host) {
    int channel = topology.channel(host, 0);
    if (topology.isHost(topology.head(channel))) {
      return LaneMap.of(level -> 0);
    }
    LaneMap back = at(topology.head(channel), topology.portIn(channel), topology.portIn(channel));
    return LaneMap.of(level -> back.lane(level) == LaneMap.DROP ? 0 : back.lane(level));
  }

  private String way(int node, int in, int out) {
    return "%s from port %d to port %d".formatted(Source.quote(topology.nodeName(node)), in, out);
  }
}
