package frond.cli.run;

import frond.protocols.runtime.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A step in words, without the name of its node. */
public final class StepText {

  private StepText() {}

  /** What happened and what the process sent in return. */
  public static String of(Step step) {
    Map<String, List<String>> receivers = new LinkedHashMap<>();
    for (Step.Send send : step.sends()) {
      receivers.computeIfAbsent(send.message(), unseen -> new ArrayList<>()).add(send.to());
    }
    StringBuilder text = new StringBuilder(event(step));
    String joint = "; sends ";
    for (Map.Entry<String, List<String>> sent : receivers.entrySet()) {
      text.append(joint).append(sent.getKey()).append(" to ").append(names(sent.getValue()));
      joint = " and ";
    }
    return text.toString();
  }

  /** What happened. */
  static String event(Step step) {
    String arrival = step.message() + " from " + step.peer();
    List<String> others = step.group().stream().skip(1).toList();
    return switch (step.kind()) {
      case START -> "starts";
      case RECEIVE -> "gets " + arrival;
      case TIMEOUT -> "timer " + step.message();
      case PORT_DOWN -> "learns that " + step.peer() + " is out of reach";
      case PORT_UP -> "learns that " + step.peer() + " is in reach";
      case LOSE -> "never gets " + arrival + ": LOST";
      case DUPLICATE -> "gets " + arrival + ", which will come AGAIN";
      case DROP ->
          step.message() == null
              ? "is down, and misses news of " + step.peer()
              : "never gets " + arrival + ": the node or the link is DOWN";
      case CRASH -> "CRASHES";
      case RESTART -> "RESTARTS";
      case CUT -> "its link to " + names(others) + " FAILS";
      case MEND -> "its link to " + names(others) + " RETURNS";
      case PARTITION -> "PARTITION: {" + names(step.group()) + "} is cut off";
      case HEAL -> "the partition around {" + names(step.group()) + "} HEALS";
    };
  }

  /** The process's reasons and notes; in a run that is not explained, only its notes. */
  public static List<String> remarks(Step step) {
    return step.explanation().isEmpty() ? step.notes() : step.explanation();
  }

  /** Such as "d = 4; pred = a". A value may hold commas. */
  static String variables(Map<String, String> values) {
    return values.entrySet().stream()
        .map(each -> each.getKey() + " = " + each.getValue())
        .collect(Collectors.joining("; "));
  }

  private static String names(List<String> names) {
    return String.join(", ", names);
  }
}
