package frond.openflow.ofctl;

import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A rule or a group as a dump has it. Whatever cannot be modelled is refused by name. */
record DumpedLine(Place place, String text) {
  private static final Set<String> BOOKKEEPING =
      Set.of(
          ("cookie duration n_packets n_bytes n_offload_packets n_offload_bytes idle_age hard_age"
                  + " idle_timeout hard_timeout importance send_flow_rem check_overlap reset_counts"
                  + " no_packet_counts no_byte_counts")
              .split(" ", -1));
  private static final int MOST_SHOWN = 200;

  static final String ACTIONS = "actions=";
  static final String GROUP = "group_id=";

  boolean isGroup() {
    return text.startsWith(GROUP);
  }

  /** What stands before a rule's actions, but for counters and the like. A flag's value is "". */
  Map<String, String> fields() {
    Map<String, String> fields = new LinkedHashMap<>(8);
    int end = text.indexOf(ACTIONS);
    for (int from = 0, to = 0; from < end; from = ++to) {
      int equals = -1;
      for (; to < end && text.charAt(to) != ',' && text.charAt(to) > ' '; to++) {
        equals = equals < 0 && text.charAt(to) == '=' ? to : equals;
      }
      String key = text.substring(from, equals < 0 ? to : equals);
      if (to > from && !BOOKKEEPING.contains(key)) {
        fields.put(key, equals < 0 ? "" : text.substring(equals + 1, to));
      }
    }
    fields.remove("table", "0");
    return fields;
  }

  String actions() {
    return text.substring(text.indexOf(ACTIONS) + ACTIONS.length());
  }

  BadInputException refusal(String reason) {
    String whole = isGroup() ? text : (match() + " " + ACTIONS + actions()).strip();
    String shown = whole.length() > MOST_SHOWN ? whole.substring(0, MOST_SHOWN) + "..." : whole;
    return place.bad(
        "cannot model the %s '%s': %s".formatted(isGroup() ? "group" : "rule", shown, reason));
  }

  private String match() {
    return fields().entrySet().stream()
        .map(field -> field.getKey() + (field.getValue().isEmpty() ? "" : "=" + field.getValue()))
        .collect(Collectors.joining(","));
  }
}
