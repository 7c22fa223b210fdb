package frond.cli.web.data;

import frond.plan.ChannelRule;
import frond.plan.IntervalTable;
import frond.plan.IntervalTable.Entry;
import frond.plan.Plan;
import frond.plan.PortSet;
import frond.plan.Routes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All labels and tables of one scheme. A report cannot hold the paths of every pair under every
 * failure, so it holds what a switch holds, and the page follows that.
 *
 * @param runs for each node: from, to, way and number of entries, again and again. Entries of one
 *     label each that follow one another on one way are a single run, which keeps tables by
 *     destination small. A way below zero stands for a group: -1 for the node's first.
 * @param groups for each node, its sets of several ways
 * @param rules for each way, the letter of the tree's rule that labelled it, or "-"; empty if no
 *     tree gave the labels
 * @param backups for each node, the runs of its backup table; empty if the plan is not protected
 * @param lanes null, as are the backups, if they were not worked out or are too large for a page
 */
record TablesData(
    List<Integer> labels,
    List<List<Integer>> runs,
    List<List<Group>> groups,
    String rules,
    @Nullable List<List<Integer>> backups,
    @Nullable LanesData lanes) {
  /** The ways are in order of port. */
  record Group(List<Integer> ways, List<Integer> weights) {}

  /** About 5 MB of JSON for the main tables, and as much for backups and lanes together. */
  private static final int MOST_NUMBERS = 1_200_000;

  /** Empty if the main tables are too large for a page. */
  static Optional<TablesData> of(Measured measured, LinkDirections directions) {
    Plan plan = measured.plan();
    Routes routes = plan.routes();
    int nodes = routes.topology().nodeCount();
    long members =
        IntStream.range(0, nodes)
            .flatMap(node -> routes.table(node).groups().stream().mapToInt(PortSet::size))
            .asLongStream()
            .sum();
    List<List<Integer>> runs = runs(nodes, routes::table, directions, MOST_NUMBERS - 2 * members);
    if (runs == null) {
      return Optional.empty();
    }
    LanesData lanes = LanesData.of(plan, directions);
    long room = MOST_NUMBERS - lanes.numbers();
    List<List<Integer>> backups =
        measured.verification() != null && room >= 0
            ? runs(plan.backups().tables().size(), plan.backups()::table, directions, room)
            : null;
    return Optional.of(
        new TablesData(
            IntStream.range(0, nodes).map(routes::label).boxed().toList(),
            runs,
            IntStream.range(0, nodes).mapToObj(node -> groupsAt(routes, node, directions)).toList(),
            rules(routes, directions),
            backups,
            backups == null ? null : lanes));
  }

  private static List<Group> groupsAt(Routes routes, int node, LinkDirections directions) {
    return routes.table(node).groups().stream()
        .map(
            set ->
                new Group(
                    set.ports().mapToObj(port -> directions.of(node, port)).toList(),
                    IntStream.range(0, set.size()).mapToObj(set::weight).toList()))
        .toList();
  }

  /** Null if they take more numbers than there is room for. */
  private static @Nullable List<List<Integer>> runs(
      int nodes, IntFunction<IntervalTable> tables, LinkDirections directions, long room) {
    List<List<Integer>> runs = new ArrayList<>();
    long numbers = 0;
    for (int node = 0; node < nodes; node++) {
      runs.add(runsAt(tables.apply(node), node, directions));
      numbers += runs.get(node).size();
      if (numbers > room) {
        return null;
      }
    }
    return runs;
  }

  private static List<Integer> runsAt(IntervalTable table, int node, LinkDirections directions) {
    List<Entry> entries = table.entries();
    int labels = directions.topology().nodeCount();
    List<Integer> runs = new ArrayList<>();
    int first = 0;
    for (int next = 1; next <= entries.size(); next++) {
      Entry last = entries.get(next - 1);
      if (next == entries.size() || !continues(last, entries.get(next), labels)) {
        int way =
            last.ports().size() == 1
                ? directions.of(node, last.port())
                : -1 - table.groups().indexOf(last.ports());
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
