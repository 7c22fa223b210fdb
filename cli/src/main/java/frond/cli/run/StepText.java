package frond.cli.run;

import frond.protocols.runtime.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A step in words, without the name of its node. */
public final class StepText {
  private static final int MOST_NAMES = 8;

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

  private static String names(List<String> names) {
    return names.size() <= MOST_NAMES
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, MOST_NAMES)) + ", ... (" + names.size() + " in all)";
  }
}
