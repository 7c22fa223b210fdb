package frond.routing.path;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A port for every node and label, which can be changed one at a time. Where no packet asks (for
 * the node itself, for what it cannot reach, for a node that is no endpoint) there is no port.
 */
public final class PortMatrix {
  public static final int BYTES_PER_PAIR = Character.BYTES;

  private final Topology topology;
  private final int[] labels;
  private final char[][] rows; // by node and label: the port plus one, so that 0 is NO_PORT

  /** A matrix without any ports; {@code labels} is indexed by node. */
  public PortMatrix(Topology topology, int[] labels) {
    this.topology = topology;
    this.labels = labels.clone();
    rows = new char[labels.length][labels.length];
  }

  /** The labels of these routes, and their ports wherever they deliver. */
  public static PortMatrix of(Routes routes, LengthGraph graph) {
    Topology topology = routes.topology();
    int[] labels = IntStream.range(0, topology.nodeCount()).map(routes::label).toArray();
    PortMatrix matrix = new PortMatrix(topology, labels);
    RouteTree tree = new RouteTree(graph);
    for (int label = 0; label < labels.length; label++) {
      if (topology.isEndpoint(routes.nodeWithLabel(label))) {
        tree.follow(routes, routes.nodeWithLabel(label));
        for (int rank = 1; rank < tree.size(); rank++) {
          int node = tree.node(rank);
          matrix.set(node, label, tree.channel(node) - graph.firstChannel(node));
        }
      }
    }
    return matrix;
  }

  public int label(int node) {
    return labels[node];
  }

  /** The port, or {@link IntervalTable#NO_PORT}. */
  public int port(int node, int label) {
    return rows[node][label] - 1;
  }

  public void set(int node, int label, int port) {
    rows[node][label] = (char) (port + 1);
  }

  public PortMatrix copy() {
    PortMatrix copy = new PortMatrix(topology, labels);
    copy.copyFrom(this);
    return copy;
  }

  /** Takes all ports from a matrix with the same labels. */
  public void copyFrom(PortMatrix other) {
    for (int node = 0; node < rows.length; node++) {
      System.arraycopy(other.rows[node], 0, rows[node], 0, rows.length);
    }
  }

  /** The tables with the fewest intervals that hold these ports. */
  public Routes toRoutes() {
    List<IntervalTable> tables = IntStream.range(0, rows.length).mapToObj(this::table).toList();
    return new Routes(topology, labels, tables);
  }

  /** The tables with an entry for each label that has a port. */
  public Routes toRoutesByLabel() {
    int[] starts = IntStream.range(0, rows.length).toArray();
    List<IntervalTable> tables =
        IntStream.range(0, rows.length)
            .parallel()
            .mapToObj(
                node -> {
                  int[] ports = new int[rows.length];
                  Arrays.setAll(ports, label -> port(node, label));
                  return IntervalTable.cutAt(starts, ports);
                })
            .toList();
    return new Routes(topology, labels, tables);
  }

  /** The table with the fewest intervals that holds a node's ports. */
  public IntervalTable table(int node) {
    LongArrayList cuts = new LongArrayList();
    int last = IntervalTable.NO_PORT;
    for (int label = 0; label < rows.length; label++) {
      int port = port(node, label);
      if (port != IntervalTable.NO_PORT && port != last) {
        cuts.add(Intervals.cut(label, port));
        last = port;
      }
    }
    return Intervals.ofCuts(cuts);
  }
}
