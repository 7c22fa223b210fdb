package frond.plan;

import frond.topologies.model.Topology;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.BiPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * A plan's endpoints, in groups that it treats alike both as sources and as destinations. Work on
 * all pairs need then only be done for each group's leader, its lowest-numbered node.
 *
 * <p>A group of more than one is a run of hosts with neighbouring labels, each with one link to the
 * same switch. No other table tells their labels apart, and among themselves their packets arrive
 * in two hops.
 */
public final class HostGroups {
  private static final int NOBODY = -1;
  private static final int SEVERAL = -2;

  private final int[] leaderOf; // by node; a switch is its own
  private final int[] sizes; // by node; 0 unless it leads a group
  private final int[] leaders;

  private HostGroups(Topology topology, int[] leaderOf) {
    this.leaderOf = leaderOf;
    sizes = new int[leaderOf.length];
    Arrays.stream(topology.endpoints()).forEach(node -> sizes[leaderOf[node]]++);
    leaders = IntStream.range(0, sizes.length).filter(node -> sizes[node] > 0).toArray();
  }

  /** Every endpoint by itself. */
  public static HostGroups singletons(Topology topology) {
    return new HostGroups(topology, IntStream.range(0, topology.nodeCount()).toArray());
  }

  /** The groups that the tables, the backups and the class rule allow. */
  public static HostGroups of(Plan plan) {
    Routes routes = plan.routes();
    ClassRule rule = plan.classes();
    Topology topology = routes.topology();
    BitSet cuts = new BitSet();
    cuts.set(topology.nodeCount());
    plan.backups().tables().forEach(table -> table.changes().forEach(cuts::set));
    return rule.firstTagVaries() || rule.drops()
        ? singletons(topology)
        : where(
            routes,
            (a, b) ->
                cuts.nextSetBit(routes.label(a) + 1) > routes.label(b)
                    && startAlike(topology, rule, a, b));
  }

  /** The groups that the tables allow, where no class rule matters. */
  public static HostGroups of(Routes routes) {
    return where(routes, (a, b) -> true);
  }

  /** The groups that the tables allow, among hosts whose links cost the same. */
  public static HostGroups of(Routes routes, Costs costs) {
    Topology topology = routes.topology();
    IntToLongFunction up = host -> costs.length(topology.channel(host, 0));
    IntToLongFunction down = host -> costs.length(topology.reverse(topology.channel(host, 0)));
    return where(
        routes,
        (a, b) ->
            up.applyAsLong(a) == up.applyAsLong(b) && down.applyAsLong(a) == down.applyAsLong(b));
  }

  private static HostGroups where(Routes routes, BiPredicate<Integer, Integer> alike) {
    Topology topology = routes.topology();
    if (!topology.hasHosts()) {
      return singletons(topology);
    }
    int[] hosts =
        IntStream.range(0, topology.nodeCount())
            .map(routes::nodeWithLabel)
            .filter(topology::isHost)
            .toArray();
    if (IntStream.range(1, hosts.length)
        .noneMatch(at -> shareASwitch(topology, hosts[at - 1], hosts[at]))) {
      return singletons(topology); // and no table need be read
    }
    int[] labels = Arrays.stream(hosts).map(routes::label).toArray();
    boolean[] plain = new boolean[topology.nodeCount()];
    Arrays.stream(hosts).forEach(host -> plain[host] = isPlain(routes, host, labels));
    int[] cutBy = cuts(routes, labels, plain);
    int[] leaderOf = IntStream.range(0, topology.nodeCount()).toArray();
    for (int first = 0, end; first < hosts.length; first = end) {
      end = first + 1;
      int home = plain[hosts[first]] ? topology.neighbour(hosts[first], 0) : NOBODY;
      while (end < hosts.length
          && plain[hosts[end]]
          && topology.neighbour(hosts[end], 0) == home
          && (cutBy[end] == home || cutBy[end] == NOBODY)
          && alike.test(hosts[first], hosts[end])) {
        end++;
      }
      int leader = Arrays.stream(hosts, first, end).min().orElseThrow();
      Arrays.stream(hosts, first, end).forEach(host -> leaderOf[host] = leader);
    }
    return new HostGroups(topology, leaderOf);
  }

  private static boolean shareASwitch(Topology topology, int a, int b) {
    return topology.degree(a) == 1
        && topology.degree(b) == 1
        && topology.neighbour(a, 0) == topology.neighbour(b, 0);
  }

  /** Whether a host sends all packets to its only switch, which hands it its own. */
  private static boolean isPlain(Routes routes, int host, int[] labels) {
    Topology topology = routes.topology();
    if (topology.degree(host) != 1) {
      return false;
    }
    int up = topology.channel(host, 0);
    IntervalTable table = routes.table(host);
    return topology.carries(up)
        && topology.carries(topology.reverse(up))
        && !topology.isHost(topology.head(up))
        && routes.port(topology.head(up), host) == topology.portIn(up)
        && IntStream.concat(IntStream.of(0), table.changes())
            .map(label -> firstFrom(label, labels))
            .map(at -> at < labels.length && labels[at] == routes.label(host) ? at + 1 : at)
            .allMatch(at -> at == labels.length || table.lookup(labels[at]) == 0);
  }

  /** For each host in order of label, whose table may tell it from the one before. */
  private static int[] cuts(Routes routes, int[] labels, boolean[] plain) {
    int[] hostAt =
        IntStream.range(0, plain.length).map(label -> firstFrom(label, labels)).toArray();
    int[] cutBy = new int[labels.length + 1];
    Arrays.fill(cutBy, NOBODY);
    IntStream.range(0, plain.length)
        .filter(node -> !plain[node])
        .forEach(
            node ->
                routes
                    .table(node)
                    .changes()
                    .map(label -> hostAt[label])
                    .forEach(
                        at ->
                            cutBy[at] = cutBy[at] == NOBODY || cutBy[at] == node ? node : SEVERAL));
    return cutBy;
  }

  private static int firstFrom(int label, int[] labels) {
    int found = Arrays.binarySearch(labels, label);
    return found >= 0 ? found : -found - 1;
  }

  /** Whether two hosts' packets enter their switch, and leave it, with the same tags and lanes. */
  private static boolean startAlike(Topology topology, ClassRule rule, int a, int b) {
    int tag = rule.nextTag(a, Forwarder.SOURCE, 0, 0);
    int home = topology.neighbour(a, 0);
    int inA = topology.portIn(topology.channel(a, 0));
    int inB = topology.portIn(topology.channel(b, 0));
    return tag == rule.nextTag(b, Forwarder.SOURCE, 0, 0)
        && rule.lane(a, Forwarder.SOURCE, 0, tag) == rule.lane(b, Forwarder.SOURCE, 0, tag)
        && IntStream.range(0, topology.degree(home))
            .filter(out -> !topology.isHost(topology.neighbour(home, out)))
            .allMatch(
                out -> {
                  int next = rule.nextTag(home, inA, out, tag);
                  return next == rule.nextTag(home, inB, out, tag)
                      && rule.lane(home, inA, out, next) == rule.lane(home, inB, out, next);
                });
  }

  /** The leaders in ascending order, as a fresh array. */
  public int[] leaders() {
    return leaders.clone();
  }

  /** The nodes that stand for themselves, in ascending order, as a fresh array. */
  public int[] switchesAndLeaders() {
    return IntStream.range(0, leaderOf.length).filter(node -> leaderOf[node] == node).toArray();
  }

  /** The endpoint that stands for this one; a switch stands for itself. */
  public int leaderOf(int node) {
    return leaderOf[node];
  }

  /** How many endpoints a node stands for, itself included; 0 unless it is a leader. */
  public int size(int node) {
    return sizes[node];
  }
}
