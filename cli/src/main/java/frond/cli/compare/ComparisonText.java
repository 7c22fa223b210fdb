package frond.cli.compare;

import frond.cli.compare.ComparisonJson.Point;
import frond.cli.compare.ComparisonJson.Row;
import frond.cli.console.Console;
import frond.cli.console.Flags;
import frond.cli.console.Text;
import frond.cli.console.TextTable;
import frond.routing.compare.DistributedRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Comparisons for a person, and their totals. */
final class ComparisonText {
  private final Console console;
  private final Map<String, List<Row>> rowsByScheme = new LinkedHashMap<>();
  private int networks;
  private int withLowerBound;
  private long lowerBounds;
  private long cutOffPairs;

  ComparisonText(Console console) {
    this.console = console;
  }

  void print(ComparisonJson result) {
    if (networks++ > 0) {
      console.println("");
    }
    console.println(
        Text.network(result.input(), result.nodes(), result.links())
            + "; routes by "
            + result.metric());
    result.cutOff().statement().ifPresent(console::println);
    cutOffPairs += result.cutOffPairs();
    console.print(sizes(result.schemes()));
    if (result.lowerBound() != null) {
      printLowerBound(result.lowerBound());
      lowerBounds += result.lowerBound();
      withLowerBound++;
    }
    console.println("");
    console.print(qualities(result.schemes()));
    printBackups(result.schemes());
    if (result.schemes().stream().anyMatch(ComparisonText::hasEstimate)) {
      console.println("  ~ estimated");
    }
    if (result.schemes().stream().anyMatch(row -> row.classes() == null && row.valid())) {
      console.println("  Classes take long to find at this size; --classes fewest asks for them.");
    }
    standing(result).ifPresent(line -> console.println("  " + line));
    result
        .omitted()
        .forEach(each -> console.println("  No " + each.scheme() + ": " + Flags.in(each.reason())));
    printDistributed(result.distributed());
    printCurve("Fewest entries in all for each stretch:", result.frontier());
    printCurve("Smallest fullest table for each stretch:", result.frontierByMaxEntries());
    result
        .schemes()
        .forEach(
            row -> rowsByScheme.computeIfAbsent(row.scheme(), name -> new ArrayList<>()).add(row));
  }

  /** What the figures of a ready row do not tell: whether its tables are safe as they came. */
  static Optional<String> standing(ComparisonJson result) {
    return Optional.ofNullable(result.asGiven())
        .map(
            given ->
                "%s: as given, with %s, %s."
                    .formatted(
                        given.scheme().equals(given.madeBy())
                            ? given.scheme()
                            : given.scheme() + " (made by " + given.madeBy() + ")",
                        Text.count(given.classes(), "class"),
                        (given.delivers()
                                ? "these tables deliver every packet"
                                : "these tables LOSE PACKETS")
                            + (given.deadlockFree()
                                ? " and cannot deadlock"
                                : " and CAN DEADLOCK")));
  }

  private void printLowerBound(long entries) {
    console.println("  Lower bound for shortest routes: " + Text.count(entries, "entry"));
  }

  private static TextTable sizes(List<Row> rows) {
    TextTable table = sizeTable(List.of("scheme"), "valid", "optimal", "neighbourly", "linear");
    for (Row row : rows) {
      Stream<String> properties =
          Stream.of(row.valid(), row.optimal(), row.neighbourly(), row.linear()).map(Text::yesOrNo);
      table.add(Stream.concat(sizeCells(List.of(row), row.scheme()), properties).toArray());
    }
    return table;
  }

  private static TextTable sizeTable(List<String> before, String... after) {
    List<String> sizes =
        List.of("entries", "fullest", "bits", "rules", "groups", "stretch", "worst");
    return new TextTable(
        Stream.of(before, sizes, List.of(after)).flatMap(List::stream).toArray(String[]::new));
  }

  /** The cells under the headings of {@link #sizeTable}, for one network or for several in all. */
  private static Stream<String> sizeCells(List<Row> rows, String... before) {
    boolean sampled = rows.stream().anyMatch(Row::sampled);
    double mean = rows.stream().mapToDouble(Row::meanStretch).average().orElseThrow();
    double worst = rows.stream().mapToDouble(Row::maxStretch).max().orElseThrow();
    return Stream.concat(
        Stream.of(before),
        Stream.of(
            Text.count(rows.stream().mapToLong(Row::entries).sum()),
            Text.count(rows.stream().mapToLong(Row::maxEntries).max().orElseThrow()),
            Text.count(rows.stream().mapToLong(Row::bits).sum()),
            Text.count(rows.stream().mapToLong(Row::rules).sum()),
            Text.count(rows.stream().mapToLong(Row::groups).sum()),
            about(sampled, Text.fixed(mean, 3)),
            about(sampled, Text.fixed(worst, 2))));
  }

  private static TextTable qualities(List<Row> rows) {
    TextTable table =
        new TextTable(
            "scheme",
            "busiest link",
            "evenness",
            "fairness",
            "classes",
            "messages",
            "rounds",
            "a failure hits",
            "at worst");
    for (Row row : rows) {

      table.add(
          row.scheme(),
          about(row.sampled(), Text.load(row.busiestLink())),
          Text.fixed(row.loadEvenness(), 2),
          Text.fixed(row.fairness(), 3),
          row.classes() == null ? "-" : Text.count(row.classes()),
          row.messages() == null ? "-" : about(row.messagesEstimated(), Text.count(row.messages())),
          row.rounds() == null ? "-" : Text.count(row.rounds()),
          percent(row.meanDisturbed()),
          percent(row.maxDisturbed()));
    }
    return table;
  }

  private static boolean hasEstimate(Row row) {
    return row.sampled()
        || row.messagesEstimated()
        || (row.backups() != null && row.backups().sampled());
  }

  private void printBackups(List<Row> rows) {
    if (rows.stream().allMatch(row -> row.backups() == null)) {
      return;
    }
    TextTable table =
        new TextTable(
            "scheme", "backup entries", "more classes", "tags", "stretch round a failure", "worst");
    for (Row row : rows) {
      ComparisonJson.BackupCost cost = row.backups();
      if (cost != null) {
        table.add(
            row.scheme(),
            Text.count(cost.entries()),
            cost.addedClasses(),
            cost.tags(),
            about(cost.sampled(), Text.fixed(cost.meanStretch(), 3)),
            about(cost.sampled(), Text.fixed(cost.maxStretch(), 2)));
      }
    }
    console.println("");
    console.print(table);
  }

  private void printDistributed(List<DistributedRun> runs) {
    if (runs.isEmpty()) {
      return;
    }
    TextTable table = new TextTable("algorithm", "messages", "rounds");
    runs.forEach(
        run -> table.add(run.algorithm(), Text.count(run.messages()), Text.count(run.rounds())));
    console.println("");
    console.println("Shortest-path tables made by the nodes alone, from election to termination:");
    console.print(table);
  }

  private void printCurve(String title, List<Point> points) {
    if (points.isEmpty()) {
      return;
    }
    TextTable table = new TextTable("entries", "fullest", "stretch", "worst", "options");
    for (Point point : points) {
      table.add(
          Text.count(point.entries()),
          Text.count(point.maxEntries()),
          Text.fixed(point.meanStretch(), 4),
          Text.fixed(point.maxStretch(), 2),
          point.options());
    }
    console.println("");
    console.println(title);
    console.print(table);
  }

  /** The sums over all networks, if there were several. */
  void printTotals() {
    if (networks < 2) {
      return;
    }
    TextTable table = sizeTable(List.of("scheme", "networks"));
    rowsByScheme.forEach(
        (scheme, rows) -> table.add(sizeCells(rows, scheme, Text.count(rows.size())).toArray()));
    console.println("");
    console.println(
        cutOffPairs == 0
            ? "In all:"
            : "In all, without the " + Text.count(cutOffPairs, "pair") + " left out:");
    console.print(table);
    if (withLowerBound == networks) {
      printLowerBound(lowerBounds);
    }
  }

  private static String about(boolean estimated, String number) {
    return estimated ? "~" + number : number;
  }

  private static String percent(double share) {
    return Text.fixed(100 * share, share < 0.001 ? 3 : 1) + "%";
  }
}
