package frond.routing.classes;

import frond.routing.plan.Turns;
import frond.routing.plan.Turns.Turn;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes what layers do to the turns that are really taken as few rules as say it. */
final class TurnRules {
  private TurnRules() {}

  static List<Turn> of(Survey survey) {
    Topology topology = survey.routes().topology();
    List<Turn> rules = new ArrayList<>();
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int node = topology.tail(channel);
      int portOut = topology.portOut(channel);
      Map<Integer, List<Turn>> byClass = new TreeMap<>();
      survey
          .usage()
          .forEachInto(
              channel,
              use -> {
                for (long left = use.classes(); left != 0; left &= left - 1) {
                  int current = Long.numberOfTrailingZeros(left);
                  int next = survey.layers().next(use.fromPool(), use.toPool(), current);
                  byClass
                      .computeIfAbsent(current, unused -> new ArrayList<>())
                      .add(new Turn(node, use.portIn(), portOut, current, next));
                }
              });
      byClass.values().forEach(turns -> rules.addAll(shortestList(turns)));
    }
    return rules;
  }

  /**
   * For turns that differ only in the port in: those that change class, or a default and the rest.
   */
  private static List<Turn> shortestList(List<Turn> turns) {
    Turn any = turns.get(0);
    List<Turn> best = turns.stream().filter(turn -> turn.next() != any.current()).toList();
    for (int usual : best.stream().map(Turn::next).distinct().toList()) {
      List<Turn> rules = new ArrayList<>(turns);
      rules.removeIf(turn -> turn.next() == usual);
      rules.add(new Turn(any.node(), Turns.ANY_PORT, any.portOut(), any.current(), usual));
      best = rules.size() < best.size() ? rules : best;
    }
    return best;
  }
}
