package frond.emulator;

import frond.plan.ClassRule;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Metric;
import frond.routing.classes.Classes;
import frond.routing.classes.Ties;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.ArrayDeque;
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
          return IntStream.range(0, mesh.degree(node))
              .filter(port -> mesh.neighbour(node, port) == next)
              .findFirst()
              .orElse(IntervalTable.NO_PORT);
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
