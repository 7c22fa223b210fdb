package frond.cli.compare;

import frond.cli.compare.ComparisonJson.BackupCost;
import frond.cli.compare.ComparisonJson.Point;
import frond.cli.compare.ComparisonJson.Row;
import frond.cli.console.Csv;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A row for each input and scheme, or for each point of its frontier, under the JSON's names. */
final class ComparisonCsv {
  private boolean headed;
  private boolean withBackups; // as the first input has it, since all rows share one header

  void print(ComparisonJson result, Appendable out) throws IOException {
    withBackups |= !headed && result.schemes().stream().anyMatch(row -> row.backups() != null);
    for (Map<String, @Nullable Object> cells : rows(result)) {
      cells.put("cutOffPairs", result.cutOffPairs());
      if (!headed) {
        Csv.printRow(out, new ArrayList<>(cells.keySet()));
        headed = true;
      }
      Csv.printRow(out, new ArrayList<>(cells.values()));
    }
  }

  private List<Map<String, @Nullable Object>> rows(ComparisonJson result) {
    List<Map<String, @Nullable Object>> rows = new ArrayList<>();
    result.frontier().forEach(point -> rows.add(cells(result, "entries", point)));
    result.frontierByMaxEntries().forEach(point -> rows.add(cells(result, "maxEntries", point)));
    if (rows.isEmpty()) {
      result.schemes().forEach(row -> rows.add(cells(result, row)));
    }
    return rows;
  }

  private static Map<String, @Nullable Object> network(ComparisonJson result) {
    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
    cells.put("input", result.input());
    cells.put("nodes", result.nodes());
    cells.put("links", result.links());
    cells.put("metric", result.metric());
    cells.put("lowerBound", result.lowerBound());
    return cells;
  }

  private Map<String, @Nullable Object> cells(ComparisonJson result, Row row) {
    Map<String, @Nullable Object> cells = network(result);
    cells.put("scheme", row.scheme());
    cells.put("entries", row.entries());
    cells.put("maxEntries", row.maxEntries());
    cells.put("bits", row.bits());
    cells.put("rules", row.rules());
    cells.put("meanStretch", row.meanStretch());
    cells.put("maxStretch", row.maxStretch());
    cells.put("fairness", row.fairness());
    cells.put("busiestLink", row.busiestLink());
    cells.put("busiestLinkEnds", String.join(" > ", row.busiestLinkEnds()));
    cells.put("loadEvenness", row.loadEvenness());
    cells.put("classes", row.classes());
    cells.put("messages", row.messages());
    cells.put("rounds", row.rounds());
    cells.put("meanDisturbed", row.meanDisturbed());
    cells.put("maxDisturbed", row.maxDisturbed());
    cells.put("valid", row.valid());
    cells.put("optimal", row.optimal());
    cells.put("neighbourly", row.neighbourly());
    cells.put("linear", row.linear());
    cells.put("sampled", row.sampled());
    cells.put("messagesEstimated", row.messagesEstimated());
    cells.put("groups", row.groups());
    if (withBackups) {
      Optional<BackupCost> cost = Optional.ofNullable(row.backups());
      cells.put("backupEntries", cost.map(BackupCost::entries).orElse(null));
      cells.put("backupAddedClasses", cost.map(BackupCost::addedClasses).orElse(null));
      cells.put("backupMeanStretch", cost.map(BackupCost::meanStretch).orElse(null));
      cells.put("backupMaxStretch", cost.map(BackupCost::maxStretch).orElse(null));
    }
    return cells;
  }

  private static Map<String, @Nullable Object> cells(
      ComparisonJson result, String curve, Point point) {
    Map<String, @Nullable Object> cells = network(result);
    cells.put("curve", curve);
    cells.put("options", point.options());
    cells.put("entries", point.entries());
    cells.put("maxEntries", point.maxEntries());
    cells.put("meanStretch", point.meanStretch());
    cells.put("maxStretch", point.maxStretch());
    return cells;
  }
}
