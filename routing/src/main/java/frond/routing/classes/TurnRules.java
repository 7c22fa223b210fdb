package frond.routing.classes;

import frond.plan.Forwarder;
import frond.plan.HostGroups;
import frond.plan.Turns;
import frond.plan.Turns.Turn;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes what becomes of a class at the turns that are really taken, in as few rules as say it. */
final class TurnRules {
  /** The turns that one rule for any port in can cover. */
  private record Exit(int node, int portOut, int current) {}

  private TurnRules() {}

  static List<Turn> of(Assignment assignment) {
    Topology topology = assignment.routes().topology();
    List<Turn> rules = new ArrayList<>();
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int node = topology.tail(channel);
      int portOut = topology.portOut(channel);
      List<Turn> taken = new ArrayList<>();
      assignment
          .usage()
          .forEachInto(
              channel,
              use -> {
                for (long left = use.classes(); left != 0; left &= left - 1) {
                  int current = Long.numberOfTrailingZeros(left);
                  int next = assignment.orders().next(use.fromPool(), use.toPool(), current);
                  portsLike(assignment, node, use.portIn())
                      .forEach(portIn -> taken.add(new Turn(node, portIn, portOut, current, next)));
                }
              });
      rules.addAll(shortestFor(taken));
    }
    return rules;
  }

  /** A port in, and if it is a leader's, those of the other hosts of its group. */
  private static IntStream portsLike(Assignment assignment, int node, int portIn) {
    Topology topology = assignment.routes().topology();
    HostGroups groups = assignment.groups();
    if (portIn == Forwarder.SOURCE || groups.size(topology.neighbour(node, portIn)) <= 1) {
      return IntStream.of(portIn);
    }
    return IntStream.range(0, topology.degree(node))
        .filter(
            port ->
                groups.leaderOf(topology.neighbour(node, port))
                    == topology.neighbour(node, portIn));
  }

  /** The rules for these turns, among which are all that keep their class. */
  static List<Turn> shortestFor(List<Turn> taken) {
    Map<Exit, List<Turn>> byExit = new LinkedHashMap<>();
    for (Turn turn : taken) {
      Exit exit = new Exit(turn.node(), turn.portOut(), turn.current());
      byExit.computeIfAbsent(exit, unused -> new ArrayList<>()).add(turn);
    }
    List<Turn> rules = new ArrayList<>();
    byExit.forEach((exit, turns) -> rules.addAll(shortestFor(exit, turns)));
    return rules;
  }

  /** The turns that change class, or if that is shorter a default and its exceptions. */
  private static List<Turn> shortestFor(Exit exit, List<Turn> turns) {
    List<Turn> best = turns.stream().filter(turn -> turn.next() != exit.current()).toList();
    for (int usual : best.stream().map(Turn::next).distinct().toList()) {
      List<Turn> rules = new ArrayList<>(turns);
      rules.removeIf(turn -> turn.next() == usual);
      rules.add(new Turn(exit.node(), Turns.ANY_PORT, exit.portOut(), exit.current(), usual));
      best = rules.size() < best.size() ? rules : best;
    }
    return best;
  }
}
