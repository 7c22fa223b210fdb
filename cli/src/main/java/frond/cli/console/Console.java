package frond.cli.console;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import frond.topologies.support.Progress;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command's output, as a picocli mixin: results on standard output, the rest on error. */
public final class Console {
  private static final int LINES_BETWEEN_FLUSHES = 512;

  @SuppressWarnings("NullAway.Init") // set by picocli
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--json", description = "Print JSON, one line for each result.")
  private boolean json;

  private @Nullable ProgressBar bar;
  private long lines;
  private @Nullable List<String> copiedNotes;

  /** Loaded on first use, since a run that prints for a person should not pay for it. */
  private static final class Json {
    static final ObjectWriter WRITER = new JsonMapper().writer();
  }

  public boolean wantsJson() {
    return json;
  }

  /** Standard output, for text that is already safe to print. */
  public PrintWriter out() {
    clearProgress();
    return command.commandLine().getOut();
  }

  /** Prints a record, a map or a list as one line of JSON. */
  public void printJson(Object value) {
    try {
      emit(Json.WRITER.writeValueAsString(value));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Prints one line for a person. Control characters, as in a name from a file, show escaped. */
  public void println(String line) {
    emit(Text.printable(line));
  }

  public void print(TextTable table) {
    table.lines().forEach(this::emit);
  }

  /** Sends on what is printed so far, and ends the command if standard output takes no more. */
  public void flush() {
    if (out().checkError()) {
      throw new OutputClosedException();
    }
  }

  /** Tells the user something that is no part of the result. */
  public void note(String message) {
    out().flush();
    printError(command.commandLine().getErr(), message);
    if (copiedNotes != null) {
      copiedNotes.add(Text.printable(Flags.in(message)));
    }
  }

  /** Does some work, and adds the notes that it gives to a list as well. */
  public <T> T copyingNotes(List<String> copies, Supplier<T> work) {
    copiedNotes = copies;
    try {
      return work.get();
    } finally {
      copiedNotes = null;
    }
  }

  /** A bar on standard error. It shows only on a terminal, and only once work has taken a while. */
  public synchronized Progress progress() {
    if (!Boolean.getBoolean("frond.terminal")) {
      return Progress.NONE;
    }
    if (bar == null) {
      bar = new ProgressBar(command.commandLine().getErr());
    }
    return bar;
  }

  public static void printError(PrintWriter err, String message) {
    err.println("frond: " + Text.printable(Flags.in(message)));
    err.flush();
  }

  private synchronized void clearProgress() {
    if (bar != null) {
      bar.clear();
    }
  }

  private void emit(String line) {
    out().append(line).append('\n');
    if (++lines % LINES_BETWEEN_FLUSHES == 0) {
      flush();
    }
  }
}
