package frond.cli.web;

import frond.cli.console.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The lines of {@code compare --json}, in sets whose figures may be added up. A set has one metric,
 * and each network once under each scheme.
 */
record ComparisonData(List<ComparedSet> sets, List<String> warnings) {

  /** The part of a line that the page shows. */
  record Line(
      String input,
      int nodes,
      String metric,
      @Nullable Long cutOffPairs,
      List<Size> schemes,
      List<Omitted> omitted,
      @Nullable Standing asGiven) {}

  record Size(
      String scheme,
      long entries,
      int maxEntries,
      double meanStretch,
      double maxStretch,
      @Nullable Double busiestLink,
      boolean valid,
      boolean sampled) {}

  record Omitted(String scheme, String reason) {}

  /** The verdict on tables that came ready. */
  record Standing(String scheme, boolean deadlockFree) {}

  record Compared(
      String input,
      int nodes,
      @Nullable Long cutOffPairs,
      List<Size> schemes,
      List<String> remarks) {}

  record ComparedSet(
      String name, List<Compared> networks, List<String> warnings, List<String> notes) {}

  /** The lines of one set, by their input. */
  private record Gathered(String metric, Map<String, List<Line>> lines) {

    /** Other schemes for a network join it, and so do the same results again. */
    boolean admits(Line line) {
      return metric.equals(line.metric())
          && lines.getOrDefault(line.input(), List.of()).stream()
              .allMatch(other -> agree(line, other));
    }
  }

  static ComparisonData of(List<Line> lines, List<String> warnings) {
    List<Gathered> sets = new ArrayList<>();
    for (Line line : lines) {
      Optional<Gathered> found = sets.stream().filter(set -> set.admits(line)).findFirst();
      Gathered set = found.orElseGet(() -> new Gathered(line.metric(), new LinkedHashMap<>()));
      if (found.isEmpty()) {
        sets.add(set);
      }
      set.lines().computeIfAbsent(line.input(), input -> new ArrayList<>()).add(line);
    }
    String folder = sharedFolder(lines);
    List<ComparedSet> named = new ArrayList<>();
    Map<String, Integer> seen = new LinkedHashMap<>();
    for (Gathered set : sets) {
      int number = seen.merge(set.metric(), 1, Integer::sum);
      String name =
          "Routes by " + set.metric() + (number > 1 ? ", other results (" + number + ")" : "");
      named.add(summed(name, List.copyOf(set.lines().values()), folder));
    }
    return new ComparisonData(named, warnings);
  }

  private static boolean agree(Line one, Line other) {
    return one.nodes() == other.nodes()
        && one.schemes().stream()
            .allMatch(
                size ->
                    other.schemes().stream()
                        .allMatch(
                            each -> !each.scheme().equals(size.scheme()) || each.equals(size)));
  }

  private static ComparedSet summed(String name, List<List<Line>> byInput, String folder) {
    List<Compared> networks = byInput.stream().map(lines -> joined(lines, folder)).toList();
    List<String> warnings = new ArrayList<>();
    say(
        warnings,
        "The figures of %s leave out pairs that have no route.",
        byInput,
        line -> Objects.requireNonNullElse(line.cutOffPairs(), 0L) > 0);
    say(
        warnings,
        "Some tables lose packets, in %s.",
        byInput,
        line -> !line.schemes().stream().allMatch(Size::valid));
    say(
        warnings,
        "The tables that came ready can deadlock, in %s.",
        byInput,
        line -> line.asGiven() != null && !line.asGiven().deadlockFree());
    networks.stream()
        .flatMap(network -> network.schemes().stream())
        .collect(Collectors.groupingBy(Size::scheme, LinkedHashMap::new, Collectors.counting()))
        .forEach(
            (scheme, count) -> {
              if (count < networks.size()) {
                warnings.add(
                    "The totals of %s cover only %s of the %s."
                        .formatted(
                            scheme, Text.count(count), Text.count(networks.size(), "network")));
              }
            });
    List<String> notes = new ArrayList<>();
    say(
        notes,
        "Stretch and load are estimated from a sample in %s.",
        byInput,
        line -> line.schemes().stream().anyMatch(Size::sampled));
    return new ComparedSet(name, networks, warnings, notes);
  }

  /** Says of how many networks something holds, if of any. */
  private static void say(
      List<String> said, String format, List<List<Line>> byInput, Predicate<Line> holds) {
    long count = byInput.stream().filter(lines -> lines.stream().anyMatch(holds)).count();
    if (count > 0) {
      said.add(format.replace("%s", Text.count(count, "network")));
    }
  }

  private static Compared joined(List<Line> lines, String folder) {
    Line first = lines.get(0);
    String input = first.input();
    return new Compared(
        input.startsWith(folder) ? input.substring(folder.length()) : input,
        first.nodes(),
        lines.stream().map(Line::cutOffPairs).filter(Objects::nonNull).findFirst().orElse(null),
        lines.stream().flatMap(line -> line.schemes().stream()).distinct().toList(),
        lines.stream().flatMap(line -> remarks(line).stream()).distinct().toList());
  }

  private static List<String> remarks(Line line) {
    List<String> remarks = new ArrayList<>();
    line.schemes().stream()
        .filter(size -> !size.valid())
        .forEach(size -> remarks.add(size.scheme() + " loses packets"));
    Standing given = line.asGiven();
    if (given != null && !given.deadlockFree()) {
      remarks.add(given.scheme() + " can deadlock as given");
    }
    line.omitted().forEach(each -> remarks.add("no " + each.scheme() + ": " + each.reason()));
    return remarks;
  }

  /** The folder that the inputs share, which a report should not pass on to its readers. */
  private static String sharedFolder(List<Line> lines) {
    return lines.stream()
        .map(Line::input)
        .filter(input -> input.contains("/"))
        .map(input -> input.substring(0, input.lastIndexOf('/') + 1))
        .reduce(ComparisonData::sharedFolder)
        .orElse("");
  }

  private static String sharedFolder(String one, String other) {
    int differsAt = Arrays.mismatch(one.toCharArray(), other.toCharArray());
    return differsAt < 0 ? one : one.substring(0, one.lastIndexOf('/', differsAt - 1) + 1);
  }
}
