package frond.cli;

import com.google.auto.service.AutoService;
import frond.cli.console.Exit;
import frond.cli.console.Subcommand;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code frond completion}. */
@AutoService(Subcommand.class)
@Command(
    name = "completion",
    description = "Print a script that completes frond's commands and options in bash and zsh.",
    footer = "%nExample:%n  source <(frond completion)")
public final class CompletionCommand implements Subcommand {
  @SuppressWarnings("NullAway.Init") // set by picocli
  @Spec
  private CommandSpec command;

  @Override
  public Integer call() {
    command.commandLine().getOut().print(AutoComplete.bash("frond", Frond.commandLine()));
    return Exit.OK;
  }
}
