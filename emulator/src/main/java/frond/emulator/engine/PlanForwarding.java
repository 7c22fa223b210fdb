package frond.emulator.engine;

import frond.routing.plan.ClassRule;
import frond.routing.plan.IntervalTable;
import frond.routing.plan.Plan;
import frond.routing.plan.Routes;

/** Forwards by a plan's tables and its class rule, and by nothing else. */
public final class PlanForwarding implements Forwarding {
  private final Routes routes;
  private final PortLookup tables;
  private final ClassRule classes;

  public PlanForwarding(Plan plan) {
    routes = plan.routes();
    tables = PortLookup.of(routes);
    classes = plan.classes();
  }

  @Override
  public int firstClass(Packet packet) {
    return classes.first(routes.label(packet.destination));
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
    packet.nextClass = classes.next(node, portIn, port, packet.bufferClass);
    return port;
  }
}
