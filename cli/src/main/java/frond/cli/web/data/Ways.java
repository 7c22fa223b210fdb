package frond.cli.web.data;

import frond.plan.Buffer;
import frond.topologies.model.Topology;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Turns channels into the page's <em>ways</em>: twice a link's index from a to b, and one more from
 * b to a. They count the links of the whole network, so they stay the same when links fail.
 */
public final class Ways {
  private final Topology working;
  private final int[] wholeLinks; // by link of the working network
  private final int count;

  public Ways(Topology whole, Set<Integer> failed) {
    working = failed.isEmpty() ? whole : whole.withoutLinks(failed::contains);
    wholeLinks =
        IntStream.range(0, whole.linkCount()).filter(link -> !failed.contains(link)).toArray();
    count = 2 * whole.linkCount();
  }

  /** The network without its failed links, whose channels these methods take. */
  public Topology working() {
    return working;
  }

  int count() {
    return count;
  }

  public int of(int channel) {
    int link = working.linkOf(channel);
    boolean forward = working.tail(channel) == working.links().get(link).a().node();
    return 2 * wholeLinks[link] + (forward ? 0 : 1);
  }

  /** The way that feeds a link's buffer. */
  int into(Buffer buffer) {
    return of(working.reverse(working.channel(buffer.node(), buffer.port())));
  }

  /** A value for every way, which is 0 where nothing can be sent. */
  public List<Double> byWay(IntToDoubleFunction byChannel) {
    double[] values = new double[count];
    IntStream.range(0, working.channelCount())
        .filter(working::carries)
        .forEach(channel -> values[of(channel)] = byChannel.applyAsDouble(channel));
    return Arrays.stream(values).boxed().toList();
  }
}
