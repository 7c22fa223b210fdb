package frond.cli.run;

import frond.protocols.api.Algorithm;
import frond.protocols.api.AlgorithmSource;
import frond.protocols.api.Assumption;
import frond.protocols.api.Option;
import frond.topologies.support.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Finds the algorithm that a command line names, and lets the parser know its own options. */
final class AlgorithmChoice {
  private final List<Algorithm> builtIn = Algorithm.all();
  private @Nullable Algorithm named;

  List<Algorithm> builtIn() {
    return builtIn;
  }

  /**
   * Looks through arguments that are not yet parsed, and adds the options of the first it names.
   */
  void prepare(List<String> arguments, CommandSpec command) {
    for (int at = 0; at < arguments.size() && named == null; at++) {
      String word = arguments.get(at);
      if (word.endsWith(".java")) {
        named = AlgorithmSource.load(Path.of(word));
      } else if (find(word).isPresent() || (at == 0 && !word.startsWith("-"))) {
        named = builtIn(word);
      }
    }
    if (named != null) {
      for (Option option : named.options()) {
        if (command.findOption(option.name()) != null) {
          throw new BadInputException(
              named.name() + " declares " + option.name() + ", which is taken");
        }
        command.addOption(specOf(option, named));
      }
      command.usageMessage().header(named.name() + ": " + named.summary(), assumptions(named), "");
    }
  }

  private static OptionSpec specOf(Option option, Algorithm owner) {
    String description = "(" + owner.name() + ") " + option.description().replace("%", "%%");
    OptionSpec.Builder spec = OptionSpec.builder(option.name()).description(description);
    return option.label() == null
        ? spec.type(boolean.class).build()
        : spec.type(String.class).paramLabel(option.label()).build();
  }

  private static String assumptions(Algorithm algorithm) {
    return algorithm.assumptions().stream()
        .map(Assumption::text)
        .collect(Collectors.joining(", ", "It assumes ", "."));
  }

  /** The algorithm for the ALGORITHM argument. */
  Algorithm forArgument(String word) {
    return word.endsWith(".java") && named != null ? named : builtIn(word);
  }

  private Algorithm builtIn(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new BadInputException(
                    "no algorithm is named '%s'; 'frond run --list' names all".formatted(name)));
  }

  /** Never compiles a file, so that a name from a saved trace cannot run code. */
  Optional<Algorithm> find(String name) {
    return builtIn.stream().filter(each -> each.name().equalsIgnoreCase(name)).findFirst();
  }

  /** The values given for the algorithm's own options. */
  static Map<String, String> optionValues(Algorithm algorithm, CommandSpec command) {
    Map<String, String> values = new TreeMap<>();
    for (Option option : algorithm.options()) {
      OptionSpec given = command.commandLine().getParseResult().matchedOption(option.name());
      if (given != null) {
        values.put(option.name(), given.<Object>getValue().toString());
      }
    }
    return values;
  }
}
