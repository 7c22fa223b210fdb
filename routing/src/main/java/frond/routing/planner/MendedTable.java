package frond.routing.planner;

import frond.plan.IntervalTable;
import frond.plan.IntervalTable.Entry;
import frond.plan.PortSet;
import frond.plan.Routes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** A node's table in which some labels get other ports. */
final class MendedTable {
  private final Routes routes;
  private final int node;
  private final boolean merges;
  private final IntArrayList replaced = new IntArrayList();
  private final List<List<PortSet>> replacements = new ArrayList<>();
  private final IntArrayList starts = new IntArrayList();
  private final List<List<PortSet>> options = new ArrayList<>(); // for each start
  private int turn;

  /**
   * Starts from the node's table in these routes.
   *
   * @param merges whether an interval grows for as long as some option serves all its labels; else
   *     each label keeps an entry of its own, and they take their options in turn
   */
  MendedTable(Routes routes, int node, boolean merges) {
    this.routes = routes;
    this.node = node;
    this.merges = merges;
    turn = node;
  }

  /** Takes labels in order, each with its alternatives. One that has none may go anywhere. */
  void replace(int label, List<PortSet> others) {
    replaced.add(label);
    replacements.add(
        merges || others.size() <= 1 ? others : List.of(others.get(turn++ % others.size())));
  }

  boolean hasNewPorts() {
    return replacements.stream().anyMatch(others -> !others.isEmpty());
  }

  IntervalTable build() {
    IntervalTable old = routes.table(node);
    int[] hops = new int[routes.topology().nodeCount()];
    old.expandInto(hops);
    int lastHop = IntervalTable.NO_PORT;
    for (int label = 0, next = 0; label < hops.length; label++) {
      int destination = routes.nodeWithLabel(label);
      if (next < replaced.size() && replaced.getInt(next) == label) {
        add(label, replacements.get(next++));
        lastHop = IntervalTable.NO_PORT;
      } else if (!(merges && hops[label] == lastHop)
          && destination != node
          && routes.topology().isEndpoint(destination)) {
        lastHop = hops[label];
        add(label, List.of(old.ports(lastHop)));
      }
    }
    int first = merges && starts.size() > 1 && narrowLast(options.get(0)) ? 1 : 0;
    List<Entry> entries = new ArrayList<>();
    for (int at = first; at < starts.size(); at++) {
      int next = starts.getInt(at + 1 < starts.size() ? at + 1 : first);
      int start = starts.getInt(at);
      entries.add(
          new Entry(start, merges ? next : (start + 1) % hops.length, options.get(at).get(0)));
    }
    return IntervalTable.of(entries);
  }

  private void add(int label, List<PortSet> own) {
    if (!own.isEmpty() && (!merges || starts.isEmpty() || !narrowLast(own))) {
      starts.add(label);
      options.add(own);
    }
  }

  private boolean narrowLast(List<PortSet> others) {
    List<PortSet> common = new ArrayList<>(options.get(options.size() - 1));
    common.retainAll(others);
    if (!common.isEmpty()) {
      options.set(options.size() - 1, common);
    }
    return !common.isEmpty();
  }
}
