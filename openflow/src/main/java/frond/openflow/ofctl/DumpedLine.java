package frond.openflow.ofctl;

import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;

/** A rule or a group as a dump has it. Whatever cannot be modelled is refused by name. */
record DumpedLine(Place place, String text) {
  private static final String[] BOOKKEEPING =
      ("cookie duration n_packets n_bytes n_offload_packets n_offload_bytes idle_age hard_age"
              + " idle_timeout hard_timeout importance send_flow_rem check_overlap reset_counts"
              + " no_packet_counts no_byte_counts table=0")
          .split(" ", -1);
  private static final int MOST_SHOWN = 200;

  static final String ACTIONS = "actions=";
  static final String GROUP = "group_id=";

  boolean isGroup() {
    return text.startsWith(GROUP);
  }

  /** What stands before a rule's actions, but for counters and the like, joined by commas. */
  String match() {
    StringBuilder match = new StringBuilder(Long.SIZE);
    int end = text.indexOf(ACTIONS);
    int from = 0;
    while (from < end) {
      int to = from;
      while (to < end && text.charAt(to) != ',' && text.charAt(to) > ' ') {
        to++;
      }
      if (to > from && !isBookkeeping(from, to)) {
        match.append(match.isEmpty() ? "" : ",").append(text, from, to);
      }
      from = to + 1;
    }
    return match.toString();
  }

  private boolean isBookkeeping(int from, int to) {
    for (String name : BOOKKEEPING) {
      int after = from + name.length();
      if (after <= to
          && (after == to || text.charAt(after) == '=')
          && text.startsWith(name, from)) {
        return true;
      }
    }
    return false;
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
}
