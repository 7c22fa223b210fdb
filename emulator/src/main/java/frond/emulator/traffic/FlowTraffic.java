package frond.emulator.traffic;

import frond.emulator.hardware.Dimensions;
import frond.emulator.hardware.PacketSizes;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/** Listed flows, of which at most {@code packets} packets in all are injected. */
public record FlowTraffic(List<Flow> flows, long packets) implements Traffic {
  public FlowTraffic {
    flows = List.copyOf(flows);
  }

  public FlowTraffic(List<Flow> flows) {
    this(flows, ENDLESS);
  }

  /** The same flows, where those that have no load of their own take this one. */
  public FlowTraffic withDefaultLoad(double load) {
    return new FlowTraffic(
        flows.stream().map(flow -> flow.load().isPresent() ? flow : flow.withLoad(load)).toList(),
        packets);
  }

  /** The packets of all the flows. */
  public long total() {
    return flows.stream().mapToLong(Flow::packets).sum();
  }

  /**
   * Exactly so many packets: these flows cut short, or with more between the same nodes from a
   * later time on.
   */
  public FlowTraffic resized(long count, long later) {
    List<Flow> all = new ArrayList<>(flows);
    long extra = count - total();
    for (int at = 0; at < flows.size() && at < extra; at++) {
      Flow flow = flows.get(at);
      long share = (extra - at - 1) / flows.size() + 1;
      all.add(new Flow(flow.source(), flow.destination(), share, later, OptionalDouble.empty()));
    }
    return new FlowTraffic(all, count);
  }

  /** One generator for each flow, in their order. */
  @Override
  public List<Generator> generators(Dimensions dimensions, SplittableRandom random) {
    Topology topology = dimensions.topology();
    PacketSizes sizes = dimensions.hardware().packetSizes();
    Peers peers = new Peers(topology);
    List<Generator> generators = new ArrayList<>();
    for (Flow flow : flows) {
      if (!peers.connects(flow.source(), flow.destination())) {
        throw BadInputException.in(
            topology.name(), peers.whyUnconnected(flow.source(), flow.destination()));
      }
      Generator generator =
          new Generator(
              Pattern.Talker.to(flow.source(), flow.destination(), flow.packets()),
              Generator.Pace.even(dimensions, flow.source(), flow.load(), flow.load().isEmpty()),
              sizes,
              random.split());
      generator.usePort(flow.port());
      generator.startAt(flow.start());
      generators.add(generator);
    }
    return generators;
  }
}
