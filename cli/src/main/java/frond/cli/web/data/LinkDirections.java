package frond.cli.web.data;

import frond.plan.Buffer;
import frond.topologies.model.Topology;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Numbers channels as the page does: twice a link's index from a to b, and one more from b to a.
 */
public record LinkDirections(Topology topology) {
  int count() {
    return topology.channelCount();
  }

  public int of(int channel) {
    int link = topology.linkOf(channel);
    return 2 * link + (topology.tail(channel) == topology.links().get(link).a().node() ? 0 : 1);
  }

  /** The direction that leaves by a port. */
  int of(int node, int port) {
    return of(topology.channel(node, port));
  }

  /** The direction that enters by a port. */
  int into(int node, int port) {
    return of(node, port) ^ 1;
  }

  /** The direction that feeds a link's buffer. */
  int into(Buffer buffer) {
    return into(buffer.node(), buffer.port());
  }

  /** A value for every direction, which is 0 where nothing can be sent. */
  public List<Double> byWay(IntToDoubleFunction byChannel) {
    double[] values = new double[count()];
    IntStream.range(0, count())
        .filter(topology::carries)
        .forEach(channel -> values[of(channel)] = byChannel.applyAsDouble(channel));
    return Arrays.stream(values).boxed().toList();
  }
}
