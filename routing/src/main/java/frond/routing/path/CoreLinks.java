package frond.routing.path;

import frond.topologies.model.Topology;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The links whose load routing decides. A host's own link carries its traffic whatever is done. */
public final class CoreLinks {
  private CoreLinks() {}

  /** Accepts the usable channels between switches, or all usable ones if there are none such. */
  public static IntPredicate channels(Topology topology) {
    IntPredicate betweenSwitches =
        channel ->
            topology.carries(channel)
                && !topology.isHost(topology.tail(channel))
                && !topology.isHost(topology.head(channel));
    boolean any = IntStream.range(0, topology.channelCount()).anyMatch(betweenSwitches);
    return any ? betweenSwitches : topology::carries;
  }
}
