package frond.cli.web;

import frond.cli.console.Console;
import frond.cli.options.PlanOptions;
import java.io.File;
import java.util.ArrayList;
import java.util.List;

/** An INPUT, with what the terminal was told as it was read. A page's reader sees no terminal. */
record NotedInput(PlanOptions.Input input, List<String> notes) {

  static NotedInput read(String name, PlanOptions options, Console console) {
    List<String> told = new ArrayList<>();
    PlanOptions.Input input = console.copyingNotes(told, () -> options.input(name, console));
    // A report should not pass its author's folders on.
    return new NotedInput(
        input,
        told.stream()
            .map(note -> "On opening: " + note.replace(name, new File(name).getName()))
            .toList());
  }
}
