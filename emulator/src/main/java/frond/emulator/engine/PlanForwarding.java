package frond.emulator.engine;

import frond.routing.plan.ClassRule;
import frond.routing.plan.Plan;
import frond.routing.plan.Routes;

/** Forwards by a plan's tables and its class rule, and by nothing else. */
public final class PlanForwarding implements Forwarding {
  /** Up to here, the tables' answers are remembered, in 2 bytes for each pair of nodes. */
  private static final int MOST_NODES_REMEMBERED = 2048;

  /** Added to a remembered answer, so that 0 can mean "not asked yet". */
  private static final int BIAS = 1 - DELIVER;

  private final Routes routes;
  private final ClassRule classes;
  private final int nodeCount;
  private final char[] answers; // by destination and then node, since a packet keeps the first

  public PlanForwarding(Plan plan) {
    routes = plan.routes();
    classes = plan.classes();
    nodeCount = plan.topology().nodeCount();
    boolean small =
        nodeCount <= MOST_NODES_REMEMBERED
            && plan.topology().linkCount() + BIAS <= Character.MAX_VALUE;
    answers = new char[small ? nodeCount * nodeCount : 0];
  }

  @Override
  public int firstClass(Packet packet) {
    return classes.first(routes.label(packet.destination));
  }

  @Override
  public int portOut(int node, int portIn, Packet packet) {
    int destination = packet.destination;
    int port = answers.length == 0 ? lookUp(node, destination) : remembered(node, destination);
    if (port >= 0) {
      packet.nextClass = classes.next(node, portIn, port, packet.bufferClass);
    }
    return port;
  }

  private int remembered(int node, int destination) {
    int pair = destination * nodeCount + node;
    if (answers[pair] == 0) {
      answers[pair] = (char) (lookUp(node, destination) + BIAS);
    }
    return answers[pair] - BIAS;
  }

  private int lookUp(int node, int destination) {
    return node == destination ? DELIVER : Math.max(NO_ROUTE, routes.port(node, destination));
  }
}
