package frond.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.FileArguments;
import frond.cli.console.OutputClosedException;
import frond.cli.console.StandardOutput;
import frond.cli.console.Subcommand;
import frond.topologies.support.BadInputException;
import frond.topologies.support.FileErrors;
import frond.topologies.support.FileGuard;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Finds the subcommands, runs one, and turns its failure into one message and an exit status. */
@Command(
    name = "frond",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Frond.Version.class,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    synopsisSubcommandLabel = "COMMAND",
    description = "Small routing tables that provably deliver every packet and cannot deadlock.",
    footer = "%nStart with 'frond analyze'. 'frond COMMAND --help' explains each command.",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:all is well",
      "1:a finding: a deadlock, a loop, a lost packet, a broken invariant",
      "2:bad input or usage"
    })
public final class Frond {
  private Frond() {}

  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    StandardOutput stream = new StandardOutput();
    var out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream, UTF_8)));
    var err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    int status = run(out, Optional.of(StandardOutput.NAME), err, args);
    Optional<IOException> loss = stream.loss();
    if (loss.isPresent()) {
      status = refuse(FileErrors.writing("standard output", loss.get()), err);
    }
    System.exit(status);
  }

  /** Runs one command line and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    return run(out, Optional.empty(), err, args);
  }

  private static int run(PrintWriter out, Optional<Path> outFile, PrintWriter err, String[] args) {
    CommandLine line = commandLine(args).setOut(out).setErr(err);
    String[] words = args.length == 0 ? new String[] {"--help"} : args;
    try {
      return FileGuard.around(
          guard ->
              line.setExecutionStrategy(parsed -> execute(parsed, guard, outFile)).execute(words));
    } catch (OutOfMemoryError e) {
      Console.printError(
          err,
          "this needs more than the %d MiB that Java may use; raise it, as in FROND_JAVA_OPTS=-Xmx16g"
              .formatted(Runtime.getRuntime().maxMemory() >> 20));
      return Exit.BAD_INPUT;
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** Starts the command once its outputs are known to be safe and writable. */
  private static int execute(ParseResult parsed, FileGuard guard, Optional<Path> outFile) {
    CommandLine line = parsed.commandSpec().commandLine();
    Integer afterHelp = CommandLine.executeHelpRequest(parsed);
    if (afterHelp != null) {
      return afterHelp;
    }
    try {
      parsed.subcommands().forEach(command -> FileArguments.declare(command, guard));
      if (outFile.isPresent() && !guard.willPrint(outFile.get())) {
        line.setOut(line.getErr());
      }
    } catch (BadInputException e) {
      return refuse(e, line.getErr());
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  /** The parser for these arguments. Setting up only the command they name saves start-up time. */
  public static CommandLine commandLine(String... args) {
    List<? extends Class<?>> all =
        ServiceLoader.load(Subcommand.class).stream()
            .map(ServiceLoader.Provider::type)
            .sorted(Comparator.comparing(Frond::nameOf))
            .toList();
    List<? extends Class<?>> named =
        all.stream().filter(type -> args.length > 0 && nameOf(type).equals(args[0])).toList();
    CommandLine line = new CommandLine(new Frond());
    (named.isEmpty() ? all : named).forEach(type -> line.addSubcommand(new CommandLine(type)));
    line.getSubcommands().values().forEach(Choices::register);
    return line.setExpandAtFiles(false)
        .setParameterExceptionHandler(Frond::badUsage)
        .setExecutionExceptionHandler(Frond::failure);
  }

  private static String nameOf(Class<?> command) {
    return Objects.requireNonNull(command.getAnnotation(Command.class)).name();
  }

  private static int badUsage(ParameterException error, String[] args) {
    CommandLine line = error.getCommandLine();
    String hint = "see '" + line.getCommandSpec().qualifiedName() + " --help'";
    if (error instanceof UnmatchedArgumentException typo && !typo.getSuggestions().isEmpty()) {
      hint = "did you mean " + String.join(" or ", typo.getSuggestions()) + "?";
    }
    Console.printError(line.getErr(), error.getMessage() + "; " + hint);
    return Exit.BAD_INPUT;
  }

  private static int failure(Exception error, CommandLine line, ParseResult parsed)
      throws Exception {
    if (error instanceof OutputClosedException) {
      return Exit.OUTPUT_CLOSED;
    }
    if (error instanceof BadInputException bad) {
      line.getOut().flush();
      return refuse(bad, line.getErr());
    }
    throw error;
  }

  private static int refuse(BadInputException fault, PrintWriter err) {
    Console.printError(err, String.valueOf(fault.getMessage()));
    return Exit.BAD_INPUT;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Frond.class.getPackage().getImplementationVersion();
      return new String[] {"frond " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
