package frond.openflow.emulated;

import frond.openflow.emulated.network.Cabling;
import frond.openflow.emulated.network.Host;
import frond.openflow.emulated.network.Jack;
import frond.openflow.emulated.network.Walk;
import frond.openflow.emulated.network.Walk.Hop;
import frond.openflow.emulated.network.Walker;
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.plan.Turns;
import frond.plan.Turns.Turn;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns the installed rules back into routes and classes, by walking a packet between every two
 * hosts. A node's label is its number. Where the rules do what a plan cannot say, such as routing
 * by source, the first walk counts.
 */
final class PlanReader {
  private record Move(int node, int portIn, int portOut, int current) {}

  private final Cabling cabling;
  private final Topology topology;
  private final List<Host> hosts;
  private final Walker walker;
  private final int[] ports; // by node, towards the target at hand
  private final List<IntArrayList> starts; // by node: its intervals so far
  private final List<IntArrayList> intervalPorts;
  private final Map<Move, Integer> nextClasses = new HashMap<>();
  private boolean exact = true;

  PlanReader(Cabling cabling) {
    this.cabling = cabling;
    topology = cabling.topology();
    hosts = cabling.hosts();
    walker = new Walker(cabling);
    ports = new int[topology.nodeCount()];
    starts = Stream.generate(IntArrayList::new).limit(ports.length).toList();
    intervalPorts = Stream.generate(IntArrayList::new).limit(ports.length).toList();
  }

  /** Call it for each host, in their order. */
  void readTowards(Host target) {
    Arrays.fill(ports, IntervalTable.NO_PORT);
    // In a large network most hosts have not asked yet, and would be told what another was.
    OptionalLong usualMac = hosts.stream().flatMapToLong(h -> h.macOf(target).stream()).findFirst();
    for (Host source : hosts) {
      if (!source.equals(target) && cabling.connects(source, target)) {
        long mac = source.macOf(target).orElse(usualMac.orElse(0));
        record(
            source, walker.walk(source.jack(), source.packet(target, mac, 0, 0), target), target);
      }
    }
    for (int node = 0; node < ports.length; node++) {
      IntArrayList held = intervalPorts.get(node);
      if (held.isEmpty() || held.topInt() != ports[node]) {
        starts.get(node).add(target.node());
        held.add(ports[node]);
      }
    }
  }

  private void record(Host source, Walk walk, Host target) {
    if (walk.end() != Walk.End.DELIVERED) {
      exact = false;
      return;
    }
    if (topology.isHost(source.node())) {
      ports[source.node()] = 0;
      route(topology.reverse(topology.channel(target.node(), 0)));
    }
    for (Hop hop = walk.last(); hop.before() != null; hop = hop.before()) {
      int out = topology.reverse(hop.in().channel());
      route(out);
      int in = hop.before().in().channel();
      Move move =
          new Move(
              topology.tail(out),
              in == Jack.NO_CHANNEL ? Forwarder.SOURCE : topology.portOut(in),
              topology.portOut(out),
              hop.before().bufferClass());
      Integer known = nextClasses.putIfAbsent(move, hop.bufferClass());
      exact &= known == null || known == hop.bufferClass();
    }
  }

  private void route(int channel) {
    int node = topology.tail(channel);
    if (ports[node] == IntervalTable.NO_PORT) {
      ports[node] = topology.portOut(channel);
    }
    exact &= ports[node] == topology.portOut(channel);
  }

  /** Whether the plan does just what the rules do. */
  boolean isExact() {
    return exact;
  }

  Routes routes() {
    List<IntervalTable> tables =
        IntStream.range(0, ports.length)
            .mapToObj(
                node ->
                    IntervalTable.cutAt(
                        starts.get(node).toIntArray(), intervalPorts.get(node).toIntArray()))
            .toList();
    return new Routes(topology, IntStream.range(0, ports.length).toArray(), tables);
  }

  ClassRule classes() {
    List<Turn> turns =
        nextClasses.entrySet().stream()
            .filter(entry -> entry.getValue() != entry.getKey().current())
            .map(entry -> turn(entry.getKey(), entry.getValue()))
            .toList();
    return turns.isEmpty() ? new ClassRule.Single() : new Turns(turns);
  }

  private static Turn turn(Move move, int next) {
    return new Turn(move.node(), move.portIn(), move.portOut(), move.current(), next);
  }
}
