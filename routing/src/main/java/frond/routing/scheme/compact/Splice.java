package frond.routing.scheme.compact;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.routing.path.Intervals;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Joins the blocks' circles into one. A block's nodes keep their order, and each is followed by the
 * blocks that hang from it.
 */
final class Splice {
  private final Topology topology;
  private final int[] spans; // how many labels a node takes, with all that hangs from it
  private final int[] labels;
  private final int[] nextFree; // the first label of the next block to hang from a node
  private final LongArrayList[] cuts; // by node

  private Splice(Topology topology) {
    this.topology = topology;
    spans = new int[topology.nodeCount()];
    labels = new int[spans.length];
    nextFree = new int[spans.length];
    cuts = new LongArrayList[spans.length];
    Arrays.fill(spans, 1);
    Arrays.setAll(cuts, node -> new LongArrayList(topology.degree(node)));
  }

  /** The network's routes from a solution for each of the tree's blocks. */
  static Routes of(Topology topology, BlockTree tree, List<BlockLabelling> solutions) {
    Splice splice = new Splice(topology);
    List<Block> blocks = tree.blocks();
    blocks.forEach(splice::addSpans);
    int label = 0;
    for (int root : tree.roots()) {
      label = splice.place(root, label);
    }
    for (int at = blocks.size() - 1; at >= 0; at--) {
      splice.add(blocks.get(at), solutions.get(at));
    }
    List<IntervalTable> tables = new ArrayList<>(topology.nodeCount());
    for (int node = 0; node < topology.nodeCount(); node++) {
      tables.add(splice.table(node));
    }
    return new Routes(topology, splice.labels, tables);
  }

  private void addSpans(Block block) {
    for (int local = 1; local < block.size(); local++) {
      spans[block.node(0)] += spans[block.node(local)];
    }
  }

  private int place(int node, int label) {
    labels[node] = label;
    nextFree[node] = label + 1;
    return label + spans[node];
  }

  private void add(Block block, BlockLabelling solution) {
    int size = block.size();
    int top = block.node(0);
    int topPlace = solution.placeOf(0);
    int[] firstLabels = new int[size];
    for (int step = 1; step < size; step++) {
      int place = (topPlace + step) % size;
      firstLabels[place] = nextFree[top];
      nextFree[top] = place(block.node(solution.nodeAt(place)), nextFree[top]);
    }
    firstLabels[topPlace] = nextFree[top] % labels.length; // all the rest lies behind the top
    for (int place = 0; place < size; place++) {
      int local = solution.nodeAt(place);
      IntervalTable table = solution.table(local);
      int afterOwn = (place + 1) % size;
      cut(block, local, firstLabels[afterOwn], table.lookup(afterOwn));
      for (IntervalTable.Entry entry : table.entries()) {
        if (entry.from() != place && entry.from() != afterOwn) {
          cut(block, local, firstLabels[entry.from()], entry.port());
        }
      }
    }
  }

  private void cut(Block block, int local, int firstLabel, int port) {
    if (port != IntervalTable.NO_PORT) {
      cuts[block.node(local)].add(
          Intervals.cut(firstLabel, topology.portOut(block.channel(local, port))));
    }
  }

  private IntervalTable table(int node) {
    LongArrayList own = cuts[node];
    cuts[node] = new LongArrayList(0);
    own.unstableSort(null);
    if (!own.isEmpty() && Intervals.label(own.getLong(0)) > (labels[node] == 0 ? 1 : 0)) {
      own.add(0, Intervals.cut(0, Intervals.port(own.topLong())));
    }
    return Intervals.ofCuts(own);
  }
}
