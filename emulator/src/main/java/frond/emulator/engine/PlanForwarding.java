package frond.emulator.engine;

import static java.util.stream.Collectors.groupingBy;

import frond.plan.ClassRule;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Turns;
import frond.plan.Turns.Turn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Forwards by a plan's tables and its class rule, and by nothing else. */
public final class PlanForwarding implements Forwarding {
  private final Routes routes;
  private final PortLookup tables;
  private final ClassRule classes;
  private final int[] twins; // by node

  public PlanForwarding(Plan plan) {
    routes = plan.routes();
    tables = PortLookup.of(routes);
    classes = plan.classes();
    twins = twins(classes, plan.topology().nodeCount());
  }

  /**
   * For each node, the first that lists the same turns. A regular network has few kinds of node, so
   * asking the rule about the twin keeps all that is asked in the cache.
   */
  private static int[] twins(ClassRule classes, int nodeCount) {
    List<Turn> turns = classes instanceof Turns listed ? listed.turns() : List.of();
    Map<Integer, List<Turn>> byNode = turns.stream().collect(groupingBy(Turn::node));
    Map<List<Turn>, Integer> firstWith = new HashMap<>();
    int[] twins = new int[nodeCount];
    for (int node = 0; node < nodeCount; node++) {
      List<Turn> anywhere =
          byNode.getOrDefault(node, List.of()).stream()
              .map(turn -> new Turn(0, turn.portIn(), turn.portOut(), turn.current(), turn.next()))
              .toList();
      twins[node] = Objects.requireNonNullElse(firstWith.putIfAbsent(anywhere, node), node);
    }
    return twins;
  }

  @Override
  public int firstClass(Packet packet) {
    return classes.firstTag(packet.source, routes.label(packet.destination));
  }

  @Override
  public int likelyPort(int node, int destination) {
    return tables.port(node, destination);
  }

  @Override
  public int portOut(int node, int portIn, Packet packet) {
    if (node == packet.destination) {
      return DELIVER;
    }
    int port = tables.port(node, packet.destination);
    if (port == IntervalTable.NO_PORT) {
      return NO_ROUTE;
    }
    packet.nextLane = classes.nextTag(twins[node], portIn, port, packet.bufferClass);
    return port;
  }
}
