package frond.routing.lanes;

import static frond.routing.lanes.SwitchGraph.NONE;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Single paths to each address of each host, and the lane that each host's packets come on. */
public final class LaneRoutes {
  private final SwitchGraph graph;
  private final List<Paths> byAddress;
  private final int[] lanes; // by switch
  private final @Nullable MulticastTree tree;

  LaneRoutes(List<Paths> byAddress, int[] lanes, @Nullable MulticastTree tree) {
    graph = byAddress.get(0).graph;
    this.byAddress = byAddress;
    this.lanes = lanes;
    this.tree = tree;
  }

  /** Routes that are proved to deliver, as they are, on one lane. */
  public static LaneRoutes of(Routes routes) {
    Paths paths = Paths.of(new SwitchGraph(routes.topology()), routes);
    MulticastTree tree = Layout.onOneLane(paths).map(Layout::tree).orElse(null);
    return new LaneRoutes(List.of(paths), new int[paths.graph.size], tree);
  }

  /** A switch's port towards an address of a host on another switch. */
  public int port(int node, int host, int address) {
    int number = graph.hostNumbers[host];
    int arc = number == NONE ? NONE : byAddress.get(address).next[number][graph.numbers[node]];
    return arc == NONE ? IntervalTable.NO_PORT : graph.topology.portOut(graph.channels[arc]);
  }

  /** How many addresses of a host have paths of their own. */
  public int addresses() {
    return byAddress.size();
  }

  public int laneCount() {
    return 1 + Arrays.stream(lanes).max().orElse(0);
  }

  /** The lane of the packets for a switch and for its hosts. */
  public int laneInto(int node) {
    return lanes[graph.numbers[node]];
  }

  /** A tree whose multicast can share lane 0 with these routes, if one was found. */
  public Optional<MulticastTree> multicastTree() {
    return Optional.ofNullable(tree);
  }

  /** Of the routes to each host's first address. */
  public Spread spread() {
    return byAddress.get(0).spread();
  }

  /** Among pairs of hosts on different switches, the share whose addresses take several paths. */
  public double shareWithSeveralPaths() {
    Paths first = byAddress.get(0);
    long pairs = 0;
    long several = 0;
    for (int host = 0; host < graph.hosts.length && byAddress.size() > 1; host++) {
      for (int at = 0; at < graph.size; at++) {
        int sources = first.next[host][at] == NONE ? 0 : graph.hostsAt[at].length;
        boolean differ = false;
        for (int address = 1; address < byAddress.size() && sources > 0 && !differ; address++) {
          differ = !first.agree(byAddress.get(address), host, at);
        }
        pairs += sources;
        several += differ ? sources : 0;
      }
    }
    return (double) several / Math.max(1, pairs);
  }
}
