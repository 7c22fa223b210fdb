package frond.controller.app.rules;

import frond.openflow.flow.Action;
import frond.openflow.flow.Field;
import java.util.List;

/** What a packet leaves with: its tag as the VLAN priority, and its lane as the queue. */
record Marking(int tag, int lane) {
  List<Action> from(int tagIn) {
    Action queue = new Action.SetQueue(lane);
    return tag == tagIn ? List.of(queue) : List.of(new Action.SetField(Field.VLAN_PCP, tag), queue);
  }
}
