package frond.openflow.ofctl;

import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;

/**
 * A rule that looks at nothing but where a packet is going.
 *
 * @param text its match and actions, by which a message names it
 * @param rewritesMac whether it changes the destination MAC
 */
record FlowRule(
    Place place,
    String text,
    int table,
    int priority,
    Destination value,
    Destination mask,
    Action action,
    boolean rewritesMac) {
  /** Where a rule sends a packet. */
  sealed interface Action {}

  record Output(String port) implements Action {}

  record GoTo(int table) implements Action {}

  /** Dropped, or handed to the controller or the switch itself. */
  record Stop() implements Action {}

  BadInputException refusal(String reason) {
    return refusal(place, text, reason);
  }

  static BadInputException refusal(Place place, String text, String reason) {
    String shown = text.length() > 200 ? text.substring(0, 200) + "..." : text;
    return place.bad("cannot model the rule '" + shown + "': " + reason);
  }
}
