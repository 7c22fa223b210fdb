package frond.plan.verify;

import frond.plan.Buffer;
import frond.plan.Plan;
import frond.plan.TableSweep;
import frond.plan.request.BufferModel;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.stream.IntStream;

/** Numbers a network's pools, as its channels or as its nodes, and each pool's lanes. */
record Buffers(Topology topology, BufferModel model, int lanes) {
  static final int NO_POOL = -1;

  private static final long MOST_BUFFERS = 100_000_000;

  static Buffers of(Plan plan) {
    return new Buffers(plan.topology(), plan.buffers(), plan.classes().count());
  }

  private int poolCount() {
    return model == BufferModel.LINK ? topology.channelCount() : topology.nodeCount();
  }

  long count() {
    return (long) poolCount() * lanes;
  }

  /** Refuses more buffers than a graph of them can hold. */
  Buffers withinLimit() {
    if (count() > MOST_BUFFERS) {
      throw BadInputException.in(
          topology.name(),
          "%,d classes make %,d buffers; the verifier's limit is %,d"
              .formatted(lanes, count(), MOST_BUFFERS));
    }
    return this;
  }

  /** The pool that a packet enters by a channel. */
  int poolFedBy(int channel) {
    return model == BufferModel.LINK ? channel : topology.head(channel);
  }

  /** The pool in which a node's own new packets wait, if they take room from others. */
  int poolOfSource(int node) {
    return model == BufferModel.NODE && exists(node) ? node : NO_POOL;
  }

  /** The pool in which a packet waits; {@link #NO_POOL} at a source that has none. */
  int poolOf(Moves.Arrival at) {
    return at.channel() == TableSweep.NO_CHANNEL
        ? poolOfSource(at.node())
        : poolFedBy(at.channel());
  }

  /** False for a number that stands for no pool, such as a host's. */
  boolean exists(int pool) {
    return model == BufferModel.LINK
        ? topology.carries(pool) && !topology.isHost(topology.head(pool))
        : !topology.isHost(pool);
  }

  IntStream pools() {
    return IntStream.range(0, poolCount()).filter(this::exists);
  }

  int number(int pool, int lane) {
    return pool * lanes + lane;
  }

  /** Under one pool in each switch, the buffer's port makes no difference. */
  int number(Buffer buffer) {
    return number(
        model == BufferModel.LINK
            ? topology.reverse(topology.channel(buffer.node(), buffer.port()))
            : buffer.node(),
        buffer.lane());
  }

  Buffer numbered(int number) {
    return buffer(number / lanes, number % lanes);
  }

  Buffer buffer(int pool, int lane) {
    return model == BufferModel.LINK
        ? new Buffer(topology.head(pool), topology.portIn(pool), lane)
        : new Buffer(pool, Buffer.NODE_POOL, lane);
  }
}
