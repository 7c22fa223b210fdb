package frond.emulator;

import frond.plan.ClassRule;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.classes.Classes;
import frond.routing.classes.Ties;
import frond.routing.planner.Planner;
import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** Plans for the emulator's tests, whose routes do not depend on any scheme's choices. */
public final class Plans {
  private Plans() {}

  /** Fewest hops by the lowest port, with link queues and one class. */
  public static Plan shortest(Topology topology) {
    int[][] ports = new int[topology.nodeCount()][];
    Arrays.setAll(ports, destination -> portsTowards(topology, destination));
    return byPorts(topology, (node, destination) -> ports[destination][node]);
  }

  public static Plan shortest(String spec) {
    return shortest(Topologies.get(spec));
  }

  /** The plan whose port at a node, for a destination, is as the function says. */
  public static Plan byPorts(Topology topology, IntBinaryOperator portOf) {
    int[] nodes = IntStream.range(0, topology.nodeCount()).toArray();
    List<IntervalTable> tables =
        Arrays.stream(nodes)
            .mapToObj(node -> Arrays.stream(nodes).map(to -> portOf.applyAsInt(node, to)).toArray())
            .map(Plans::intervals)
            .toList();
    return of(new Routes(topology, nodes, tables));
  }

  /** Every shortest route, with link queues and one class. */
  public static Plan ecmp(Topology topology) {
    return Planner.plan(
        topology,
        RoutingRequest.DEFAULT.withScheme(Scheme.ECMP),
        ClassRequest.DEFAULT.withScheme(ClassScheme.NONE),
        Progress.NONE);
  }

  /**
   * A ring of 7 round a hub. A node sends clockwise with a weight of 1 and to the hub with the
   * given one, so every wait of the ring's cycle is a choice, beside which there is a free way out.
   */
  public static Plan wheel(int weightOfHub) {
    Topology wheel = TestTopologies.of("a-b b-c c-d d-e e-f f-g g-a z-a z-b z-c z-d z-e z-f z-g");
    int hub = 7;
    List<IntervalTable> tables = new ArrayList<>();
    for (int node = 0; node < hub; node++) {
      int[] ports = {portTo(wheel, node, (node + 1) % hub), portTo(wheel, node, hub)};
      PortSet either = PortSet.weighted(ports, new int[] {1, weightOfHub});
      tables.add(
          IntervalTable.of(
              List.of(
                  new IntervalTable.Entry(0, hub, either),
                  new IntervalTable.Entry(hub, 0, PortSet.of(ports[1])))));
    }
    tables.add(shortest(wheel).routes().table(hub));
    return of(new Routes(wheel, IntStream.rangeClosed(0, hub).toArray(), tables));
  }

  private static int portTo(Topology topology, int node, int neighbour) {
    return IntStream.range(0, topology.degree(node))
        .filter(port -> topology.neighbour(node, port) == neighbour)
        .findFirst()
        .orElse(IntervalTable.NO_PORT);
  }

  public static Plan of(Routes routes) {
    return new Plan("test", Metric.HOPS, routes, BufferModel.LINK, new ClassRule.Single());
  }

  private static IntervalTable intervals(int[] ports) {
    int[] starts =
        IntStream.range(0, ports.length)
            .filter(at -> at == 0 || ports[at] != ports[at - 1])
            .toArray();
    return IntervalTable.cutAt(starts, Arrays.stream(starts).map(at -> ports[at]).toArray());
  }

  /** A square mesh in dimension order: first to the right row, then along it. */
  public static Plan mesh(int side) {
    Topology mesh = Topologies.get("mesh:" + side + "x" + side);
    return byPorts(
        mesh,
        (node, to) -> {
          int step = node / side == to / side ? 1 : side;
          int next = node + Integer.signum(to - node) * step;
          return portTo(mesh, node, next);
        });
  }

  public static Plan withClasses(Plan plan, BufferModel buffers, ClassScheme scheme) {
    ClassRequest request = ClassRequest.DEFAULT.withScheme(scheme).withBuffers(buffers);
    return Classes.assign(plan, request, Ties.FIXED, Progress.NONE);
  }

  private static int[] portsTowards(Topology topology, int destination) {
    int[] hops = new int[topology.nodeCount()];
    Arrays.fill(hops, -1);
    hops[destination] = 0;
    Deque<Integer> open = new ArrayDeque<>(List.of(destination));
    int[] ports = hops.clone();
    while (!open.isEmpty()) {
      int node = open.remove();
      for (int port = 0; port < topology.degree(node); port++) {
        int in = topology.reverse(topology.channel(node, port));
        int from = topology.tail(in);
        if (topology.carries(in) && hops[from] < 0) {
          hops[from] = hops[node] + 1;
          ports[from] = topology.portOut(in);
          if (!topology.isHost(from)) {
            open.add(from);
          }
        } else if (topology.carries(in) && hops[from] == hops[node] + 1) {
          ports[from] = Math.min(ports[from], topology.portOut(in));
        }
      }
    }
    return ports;
  }
}
