package frond.plan;

import frond.plan.request.ClassScheme;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.objects.ObjectOpenCustomHashSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * InfiniBand's rule. A packet's tag is its service level, which its source sets and no switch
 * changes. Each node, the source included, maps the port in, the port out and the level to the lane
 * on the next link.
 *
 * <p>A level belongs to a source and a label. A port with several LIDs is a host for each of them,
 * so each has levels of its own.
 */
public final class ServiceLevels implements ClassRule {
  /** The SL2VL tables of all nodes. */
  @FunctionalInterface
  public interface LaneTables {
    /** The map of one way through a node; {@code portIn} may be {@link Forwarder#SOURCE}. */
    LaneMap at(int node, int portIn, int portOut);
  }

  public static final String NAME = "levels";

  // By source, then label. Equal rows are one array, and a row ends with its last level above 0.
  private final byte[][] levels;
  // By node, port out, and port in + 1; a single map where the port in makes no difference.
  private final LaneMap[][][] maps;
  private final BitSet levelsInUse = new BitSet();
  private final BitSet lanesInUse = new BitSet();
  private final BitSet levelsDropped = new BitSet();

  /**
   * Copies what the two functions say.
   *
   * @param levelOf from a source and a destination, both as nodes, to a level from 0 to 15
   */
  public ServiceLevels(Routes routes, IntBinaryOperator levelOf, LaneTables tables) {
    Topology topology = routes.topology();
    int[] endpoints = topology.endpoints();
    levels = new byte[topology.nodeCount()][0];
    ObjectOpenCustomHashSet<byte[]> rows = new ObjectOpenCustomHashSet<>(ByteArrays.HASH_STRATEGY);
    for (int source : endpoints) {
      levels[source] = rows.addOrGet(row(routes, source, endpoints, levelOf));
    }
    Map<LaneMap, LaneMap> distinct = new HashMap<>();
    maps = new LaneMap[topology.nodeCount()][][];
    for (int node = 0; node < maps.length; node++) {
      maps[node] = new LaneMap[topology.degree(node)][];
      for (int out = 0; out < maps[node].length; out++) {
        maps[node][out] = mapsOut(topology, node, out, tables, distinct);
      }
    }
    for (LaneMap map : distinct.keySet()) {
      levelsInUse.stream().map(map::lane).forEach(lanesInUse::set);
      IntStream.range(0, LaneMap.LEVELS)
          .filter(level -> map.lane(level) == LaneMap.DROP)
          .forEach(levelsDropped::set);
    }
  }

  private byte[] row(Routes routes, int source, int[] endpoints, IntBinaryOperator levelOf) {
    byte[] row = new byte[levels.length];
    int length = 0;
    for (int destination : endpoints) {
      if (destination != source) {
        int level = levelOf.applyAsInt(source, destination);
        if (level < 0 || level >= LaneMap.LEVELS) {
          throw new IllegalArgumentException("there is no service level " + level);
        }
        int label = routes.label(destination);
        row[label] = (byte) level;
        levelsInUse.set(level);
        length = level > 0 ? Math.max(length, label + 1) : length;
      }
    }
    return Arrays.copyOf(row, length);
  }

  private static LaneMap[] mapsOut(
      Topology topology, int node, int out, LaneTables tables, Map<LaneMap, LaneMap> distinct) {
    LaneMap[] byPortIn = new LaneMap[topology.isHost(node) ? 1 : 1 + topology.degree(node)];
    int first = topology.isEndpoint(node) ? Forwarder.SOURCE : 0; // no packet starts elsewhere
    Arrays.setAll(
        byPortIn,
        at -> distinct.computeIfAbsent(tables.at(node, Math.max(first, at - 1), out), map -> map));
    return Arrays.stream(byPortIn).allMatch(byPortIn[0]::equals)
        ? new LaneMap[] {byPortIn[0]}
        : byPortIn;
  }

  /** The map of one way through a node; {@code portIn} may be {@link Forwarder#SOURCE}. */
  public LaneMap map(int node, int portIn, int portOut) {
    LaneMap[] byPortIn = maps[node][portOut];
    return byPortIn[byPortIn.length == 1 ? 0 : portIn + 1];
  }

  /** The levels that some pair has, in ascending order. */
  public IntStream levelsInUse() {
    return levelsInUse.stream();
  }

  /** No scheme of frond's makes this rule: it is the fabric's own. */
  @Override
  public ClassScheme scheme() {
    return ClassScheme.NONE;
  }

  @Override
  public String name() {
    return NAME;
  }

  /** Up to the highest lane to which any node maps a level that is in use. */
  @Override
  public int count() {
    return Math.max(1, 1 + lanesInUse.previousSetBit(LaneMap.DROP - 1));
  }

  @Override
  public int tagCount() {
    return Math.max(1, levelsInUse.length());
  }

  @Override
  public int firstTag(int source, int label) {
    return label < levels[source].length ? levels[source][label] : 0;
  }

  @Override
  public boolean firstTagVaries() {
    return tagCount() > 1;
  }

  @Override
  public int firstLane(int source, int tag) {
    return maps[source].length == 0 ? 0 : Math.max(0, lane(source, Forwarder.SOURCE, 0, tag));
  }

  @Override
  public int lane(int node, int portIn, int portOut, int tag) {
    int lane = map(node, portIn, portOut).lane(tag);
    return lane == LaneMap.DROP ? NO_LANE : lane;
  }

  @Override
  public boolean drops() {
    return levelsDropped.intersects(levelsInUse);
  }

  /** Whether any node drops this level, which no pair need have. */
  public boolean drops(int level) {
    return levelsDropped.get(level);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ServiceLevels that
        && Arrays.deepEquals(levels, that.levels)
        && Arrays.deepEquals(maps, that.maps);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.deepHashCode(levels) + Arrays.deepHashCode(maps);
  }

  /** The same for equal rules, from run to run. */
  @Override
  public String toString() {
    int ofMaps = Arrays.deepToString(maps).hashCode();
    return "ServiceLevels[%08x%08x]".formatted(Arrays.deepHashCode(levels), ofMaps);
  }
}
