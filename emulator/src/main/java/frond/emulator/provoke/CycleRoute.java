package frond.emulator.provoke;

import frond.plan.request.BufferModel;
import java.util.List;

/**
 * How one route runs along a cycle, from one of its buffers on.
 *
 * @param channels all of the route
 * @param joinsAt how many channels it has crossed when it takes that buffer
 * @param waits how many of the cycle's waits in a row it then causes
 * @param meanWaits how many a packet causes on average once it has joined, where some turn off
 * @param share the part of its flow that causes the first of them
 */
record CycleRoute(
    int source,
    int destination,
    List<Integer> channels,
    int joinsAt,
    int waits,
    double meanWaits,
    double share) {

  int hops() {
    return channels.size();
  }

  /** The channels that it crosses before it competes for room in its first buffer of the cycle. */
  List<Integer> approach(BufferModel model) {
    return channels.subList(0, model == BufferModel.LINK ? joinsAt - 1 : joinsAt);
  }

  /** The channel by which it leaves that buffer. */
  int onward() {
    return channels.get(joinsAt);
  }

  /** The channels up to its last buffer of the cycle. */
  List<Integer> upToLastWait() {
    return channels.subList(0, joinsAt + waits);
  }
}
