package frond.cli.controller;

import frond.cli.console.Console;
import frond.controller.api.Log;
import java.time.LocalTime;
import java.time.ZoneId;

/** A controller's log on standard error, with the time of each line. */
public record ConsoleLog(Console console, boolean warningsOnly) implements Log {
  @Override
  public void write(Level level, String message) {
    boolean warning = level == Level.WARNING;
    if (warning || !warningsOnly) {
      LocalTime now = LocalTime.now(ZoneId.systemDefault());
      console.note("%1$tT.%1$tL %2$s%3$s".formatted(now, warning ? "warning: " : "", message));
    }
  }
}
