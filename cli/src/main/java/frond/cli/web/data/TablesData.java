package frond.cli.web.data;

import frond.plan.ChannelRule;
import frond.plan.IntervalTable.Entry;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * All labels and tables of one scheme.
 *
 * @param runs for each node: from, to, way and number of entries, again and again. Entries of one
 *     label each that follow one another on one way are a single run, which keeps tables by
 *     destination small. A way below zero stands for a group: -1 for the node's first.
 * @param groups for each node, its sets of several ways
 * @param rules for each way, the letter of the tree's rule that labelled it, or "-"; empty if no
 *     tree gave the labels
 */
record TablesData(
    List<Integer> labels, List<List<Integer>> runs, List<List<Group>> groups, String rules) {
  /** A way that cannot carry packets weighs nothing. */
  record Group(List<Integer> ways, List<Integer> weights) {}

  /** About 5 MB of JSON. */
  private static final int MOST_RUNS = 300_000;

  private static final int RUN_LENGTH = 4;

  /** Empty if the tables are too large for a page. */
  static Optional<TablesData> of(Routes routes, LinkDirections directions) {
    int nodes = routes.topology().nodeCount();
    List<List<Integer>> runs = new ArrayList<>();
    List<List<Group>> groups = new ArrayList<>();
    long count = 0;
    for (int node = 0; node < nodes; node++) {
      runs.add(runsAt(routes, node, directions));
      groups.add(groupsAt(routes, node, directions));
      int members = routes.table(node).groups().stream().mapToInt(PortSet::size).sum();
      count += (runs.get(node).size() + 2L * members) / RUN_LENGTH;
      if (count > MOST_RUNS) {
        return Optional.empty();
      }
    }
    List<Integer> labels = IntStream.range(0, nodes).map(routes::label).boxed().toList();
    return Optional.of(new TablesData(labels, runs, groups, rules(routes, directions)));
  }

  private static List<Group> groupsAt(Routes routes, int node, LinkDirections directions) {
    Topology topology = routes.topology();
    List<Group> groups = new ArrayList<>();
    for (PortSet set : routes.table(node).groups()) {
      int[] channels = set.ports().map(port -> topology.channel(node, port)).toArray();
      groups.add(
          new Group(
              IntStream.of(channels).mapToObj(directions::of).toList(),
              IntStream.range(0, set.size())
                  .mapToObj(at -> topology.carries(channels[at]) ? set.weight(at) : 0)
                  .toList()));
    }
    return groups;
  }

  private static List<Integer> runsAt(Routes routes, int node, LinkDirections directions) {
    Topology topology = routes.topology();
    List<Entry> entries = routes.table(node).entries();
    List<Integer> runs = new ArrayList<>();
    int first = 0;
    for (int next = 1; next <= entries.size(); next++) {
      Entry last = entries.get(next - 1);
      if (next == entries.size() || !continues(last, entries.get(next), topology.nodeCount())) {
        int way =
            last.ports().size() == 1
                ? directions.of(topology.channel(node, last.port()))
                : -1 - routes.table(node).groups().indexOf(last.ports());
        runs.addAll(List.of(entries.get(first).from(), last.to(), way, next - first));
        first = next;
      }
    }
    return runs;
  }

  private static boolean continues(Entry entry, Entry next, int labels) {
    return entry.ports().equals(next.ports())
        && entry.to() == next.from()
        && entry.to() == entry.from() + 1
        && next.to() == (next.from() + 1) % labels;
  }

  private static String rules(Routes routes, LinkDirections directions) {
    char[] letters = new char[directions.count()];
    Arrays.fill(letters, '-');
    for (int channel = 0; channel < routes.topology().channelCount(); channel++) {
      letters[directions.of(channel)] = routes.rule(channel).map(TablesData::letter).orElse('-');
    }
    String rules = new String(letters);
    return rules.chars().allMatch(letter -> letter == '-') ? "" : rules;
  }

  private static char letter(ChannelRule rule) {
    return switch (rule) {
      case FROND -> 'a';
      case CHILD -> 'b';
      case PARENT -> 'c';
      case PARENT_OWN_LABEL -> 'd';
    };
  }
}
