package frond.openflow.flow;

import frond.openflow.net.PortNumber;

/** One thing that a rule does to a packet. */
public sealed interface Action {
  /** Sends it out; to the controller it goes whole. */
  record Output(PortNumber port) implements Action {}

  /** Overwrites a whole field. */
  record SetField(Field field, long value) implements Action {
    public SetField {
      field.requireFits(value);
    }
  }

  /** Picks the queue of the port that it will leave by. */
  record SetQueue(long queue) implements Action {}

  /** Adds an 802.1Q tag. */
  record PushVlan() implements Action {}

  /** Takes the outer tag off. */
  record PopVlan() implements Action {}
}
