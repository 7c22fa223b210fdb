package frond.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** {@code frond compare} on public networks. Parts: {@code zoo}, {@code fabrics} and {@code as}. */
public final class TableSizes {
  private static final Path DATA = Measure.ROOT.resolve("../shared/data").normalize();
  private static final JsonMapper JSON = new JsonMapper();

  private TableSizes() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    for (String part : args.length == 0 ? List.of("zoo", "fabrics", "as") : List.of(args)) {
      switch (part) {
        case "zoo" -> zoo();
        case "fabrics" -> fabrics();
        case "as" -> autonomousSystems();
        default -> throw new IllegalArgumentException("no part is named " + part);
      }
    }
  }

  /** All schemes on the connected Topology Zoo networks, against an annealer's entries. */
  private static void zoo() throws IOException, InterruptedException {
    List<String[]> baseline = rows("table-baseline.tsv");
    List<String> command = new ArrayList<>(List.of("compare", "--json", "--metric", "hops"));
    baseline.forEach(row -> command.add(DATA.resolve("topologies").resolve(row[0]).toString()));
    Measure.Usage usage = Measure.frond(command.toArray(String[]::new));
    Map<String, List<JsonNode>> byScheme = new LinkedHashMap<>();
    for (String line : usage.out().lines().toList()) {
      for (JsonNode row : JSON.readTree(line).get("schemes")) {
        byScheme.computeIfAbsent(row.get("scheme").asText(), name -> new ArrayList<>()).add(row);
      }
    }
    byScheme.forEach(
        (scheme, rows) ->
            System.out.printf(
                "%s: %d networks, %,.0f entries, %,.0f rules, mean stretch %.3f%n",
                scheme,
                rows.size(),
                sum(rows, "entries"),
                sum(rows, "rules"),
                sum(rows, "meanStretch") / rows.size()));
    double entries = sum(byScheme.getOrDefault("compact", List.of()), "entries");
    Measure.atMost(
        "compact entries, to the annealer's",
        entries,
        baseline.stream().mapToInt(row -> Integer.parseInt(row[6])).sum());
    Measure.atMost("compact entries, to the aim", entries, 26_000);
    Measure.atMost("seconds", usage.seconds(), 60);
    System.out.printf("%.1f s of CPU%n", usage.cpuSeconds());
  }

  private static double sum(List<JsonNode> rows, String field) {
    return rows.stream().mapToDouble(row -> row.get(field).asDouble()).sum();
  }

  /**
   * The busiest link of single paths, against the best of OpenSM's engines that keep routes
   * shortest.
   */
  private static void fabrics() throws IOException, InterruptedException {
    Map<String, Integer> best = new TreeMap<>();
    for (String[] row : rows("fabrics/opensm.tsv")) {
      if (!row[0].startsWith("fattree") && Double.parseDouble(row[5]) == 1) {
        best.merge(row[0], Integer.parseInt(row[6]), Math::min);
      }
    }
    for (Map.Entry<String, Integer> fabric : best.entrySet()) {
      Path file = DATA.resolve("fabrics/" + fabric.getKey() + ".edges");
      JsonNode row = only(compare(file, "--scheme balanced --paths 1 --classes none"));
      Measure.atMost(fabric.getKey(), row.get("busiestLink").asDouble(), fabric.getValue());
    }
  }

  private static void autonomousSystems() throws IOException, InterruptedException {
    Path file = DATA.resolve("topologies/edgelist/as20graph.txt");
    Measure.Usage compact = compare(file, "--scheme compact");
    describe(compact);
    Measure.atMost("compact, seconds", compact.seconds(), 60);
    Measure.atMost("compact, MiB", compact.peakMebibytes(), 2048);
    Measure.Usage bounded = compare(file, "--scheme bounded");
    describe(bounded);
    double nodes = JSON.readTree(bounded.out()).get("nodes").asDouble();
    Measure.atMost("bounded, entries a node", only(bounded).get("entries").asLong() / nodes, 50);
    Measure.atMost("bounded, mean stretch", only(bounded).get("meanStretch").asDouble(), 1.1);
  }

  private static void describe(Measure.Usage usage) throws IOException {
    JsonNode row = only(usage);
    System.out.printf(
        "%s: %,d entries, %,d rules, stretch %.4f and %.2f at worst; %.1f s, %.1f s of CPU, %,.0f MiB%n",
        row.get("scheme").asText(),
        row.get("entries").asLong(),
        row.get("rules").asLong(),
        row.get("meanStretch").asDouble(),
        row.get("maxStretch").asDouble(),
        usage.seconds(),
        usage.cpuSeconds(),
        usage.peakMebibytes());
  }

  private static Measure.Usage compare(Path file, String options)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("compare", file.toString(), "--json"));
    command.addAll(List.of(options.split(" ", -1)));
    return Measure.frond(command.toArray(String[]::new));
  }

  private static JsonNode only(Measure.Usage usage) throws IOException {
    return JSON.readTree(usage.out()).at("/schemes/0");
  }

  private static List<String[]> rows(String table) throws IOException {
    return Files.readAllLines(DATA.resolve(table)).stream()
        .skip(1)
        .map(line -> line.split("\t", -1))
        .toList();
  }
}
