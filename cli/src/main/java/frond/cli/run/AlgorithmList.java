package frond.cli.run;

import frond.cli.console.Console;
import frond.cli.console.TextTable;
import frond.protocols.api.Algorithm;
import java.util.Comparator;
import java.util.List;

/** Prints what {@code run --list} shows. */
final class AlgorithmList {
  private AlgorithmList() {}

  static void print(List<Algorithm> algorithms, Console console) {
    if (console.wantsJson()) {
      console.printJson(algorithms.stream().map(Algorithm::name).toList());
      return;
    }
    TextTable table = new TextTable("name", "job");
    algorithms.stream()
        .sorted(Comparator.comparing(algorithm -> algorithm.summary().split(":", 2)[0]))
        .forEach(algorithm -> table.add(algorithm.name(), algorithm.summary()));
    console.print(table);
  }
}
