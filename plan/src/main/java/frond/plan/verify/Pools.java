package frond.plan.verify;

import frond.plan.Buffer;
import frond.plan.request.BufferModel;
import frond.topologies.model.Topology;
import java.util.stream.IntStream;

/** Numbers a network's pools of buffers: as its channels, or as its nodes. */
record Pools(Topology topology, BufferModel model) {
  int count() {
    return model == BufferModel.LINK ? topology.channelCount() : topology.nodeCount();
  }

  /** The pool that a packet enters by a channel. */
  int fedBy(int channel) {
    return model == BufferModel.LINK ? channel : topology.head(channel);
  }

  /** False for a number that stands for no pool, such as a host's. */
  boolean exists(int pool) {
    return model == BufferModel.LINK
        ? topology.carries(pool) && !topology.isHost(topology.head(pool))
        : !topology.isHost(pool);
  }

  IntStream all() {
    return IntStream.range(0, count()).filter(this::exists);
  }

  Buffer buffer(int pool, int bufferClass) {
    return model == BufferModel.LINK
        ? new Buffer(topology.head(pool), topology.portIn(pool), bufferClass)
        : new Buffer(pool, Buffer.NODE_POOL, bufferClass);
  }
}
