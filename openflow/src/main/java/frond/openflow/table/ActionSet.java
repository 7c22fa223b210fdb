package frond.openflow.table;

import frond.openflow.flow.Action;
import java.util.ArrayList;
import java.util.List;

/** OpenFlow's action set, as a list in the order in which it runs. */
final class ActionSet {
  private ActionSet() {}

  static List<Action> of(List<Action> actions) {
    List<Action> set = new ArrayList<>();
    actions.forEach(action -> write(action, set));
    return set;
  }

  /** An action replaces the one of its rank, and a group any output. */
  static void write(Action action, List<Action> set) {
    int at = 0;
    while (at < set.size() && set.get(at).rank() < action.rank()) {
      at++;
    }
    if (at < set.size() && set.get(at).rank() == action.rank()) {
      set.set(at, action);
    } else {
      set.add(at, action);
    }
    if (set.size() > 1 && set.get(set.size() - 2) instanceof Action.ToGroup) {
      set.remove(set.size() - 1);
    }
  }
}
