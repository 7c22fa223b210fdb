package frond.cli.emulate;

import frond.cli.Frond;
import frond.cli.console.FileArguments;
import frond.cli.console.Writes;
import frond.emulator.file.Scenario;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Gives a command's options the values of a scenario, where the command line has none. */
final class ScenarioSettings {
  /** Whoever runs a scenario decides what it writes, what it connects to, and how it is run. */
  private static final Set<String> COMMAND_LINE_ONLY =
      Set.of(
          "scenario",
          "controller",
          "json",
          "help",
          "version",
          "pcap-link",
          "merge",
          "shard",
          "threads",
          "summary");

  /** Settings that may be a name or a file. */
  private static final Set<String> NAME_OR_FILE = Set.of("input", "topology", "traffic");

  private final CommandSpec command;
  private final Path file;

  ScenarioSettings(CommandSpec command, Path file) {
    this.command = command;
    this.file = file;
  }

  void apply(Scenario.Setting setting) {
    String name = setting.name();
    if (name.equals("input") || name.equals("topology")) {
      if (command.commandLine().getParseResult().matchedPositionals().isEmpty()) {
        ArgSpec input = command.positionalParameters().get(0);
        input.setValue(valueOf(setting, input));
      }
      return;
    }
    OptionSpec option = command.findOption("--" + name);
    if (option == null) {
      throw setting
          .place()
          .bad("%s is no option of '%s'".formatted(Source.quote(name), command.qualifiedName()));
    }
    if (COMMAND_LINE_ONLY.contains(name)
        || FileArguments.markOf(option, Writes.class).isPresent()) {
      throw setting.place().bad("--" + name + " belongs on the command line, not in a scenario");
    }
    // Picocli reads the value, so that it means here just what it does on the command line.
    String[] args = {command.name(), "--" + name + "=" + valueOf(setting, option)};
    try {
      OptionSpec parsed =
          Frond.commandLine(args).parseArgs(args).subcommand().matchedOptions().get(0);
      if (!command.commandLine().getParseResult().hasMatchedOption(parsed.longestName())) {
        SettingRanges.check(parsed);
        command.findOption(parsed.longestName()).setValue(parsed.getValue());
      }
    } catch (ParameterException | BadInputException e) {
      throw setting.place().bad(String.valueOf(e.getMessage()));
    }
  }

  /** A file is found from the scenario's own folder. */
  private String valueOf(Scenario.Setting setting, ArgSpec argument) {
    boolean mayBeFile = NAME_OR_FILE.contains(setting.name());
    if ((!mayBeFile && argument.type() != Path.class) || setting.value().contains("\0")) {
      return setting.value();
    }
    Path beside = file.resolveSibling(setting.value());
    return mayBeFile && !Files.isRegularFile(beside) ? setting.value() : beside.toString();
  }
}
