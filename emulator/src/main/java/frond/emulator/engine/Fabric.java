package frond.emulator.engine;

import frond.emulator.hardware.Dimensions;
import frond.plan.Buffer;
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.request.BufferModel;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A topology's channels and pools, joined as the buffer model says. */
final class Fabric {
  final Topology topology;
  final BufferModel model;
  final int classCount;
  final boolean allowsLowerClasses;

  /** The topology's channels under their own numbers, and after them the entries. */
  final Channel[] channels;

  private final @Nullable Channel[] entries; // by node

  Fabric(Dimensions dimensions, BufferModel model, ClassRule classes) {
    this.model = model;
    topology = dimensions.topology();
    classCount = classes.count();
    allowsLowerClasses = classes.allowsLowerClasses();
    entries = new Channel[topology.nodeCount()];
    List<Pool> nodePools = new ArrayList<>();
    for (int node = 0; model == BufferModel.NODE && node < entries.length; node++) {
      nodePools.add(new Pool(node, Buffer.NODE_POOL, classCount, dimensions));
    }
    List<Channel> all = new ArrayList<>();
    for (int id = 0; id < topology.channelCount(); id++) {
      int portIn = topology.portIn(id);
      Pool pool =
          model == BufferModel.NODE
              ? nodePools.get(topology.head(id))
              : new Pool(topology.head(id), portIn, classCount, dimensions);
      double timePerByte = dimensions.timePerByte(id);
      all.add(new Channel(id, topology.tail(id), portIn, timePerByte, dimensions.delay(id), pool));
      all.get(id).outage = topology.carries(id) ? null : DropCause.NO_ROUTE;
    }
    for (Pool pool : nodePools) {
      if (!topology.isHost(pool.node)) {
        Channel entry = new Channel(all.size(), pool.node, Forwarder.SOURCE, 0, 0, pool);
        entries[pool.node] = entry;
        all.add(entry);
      }
    }
    all.forEach(channel -> channel.pool.feeders.add(channel));
    channels = all.toArray(Channel[]::new);
  }

  Channel out(int node, int port) {
    return channels[topology.channel(node, port)];
  }

  List<Channel> outOf(int node) {
    int first = topology.channel(node, 0);
    return Arrays.asList(channels).subList(first, first + topology.degree(node));
  }

  /** The way into a node's pool, or null where new packets need no buffer. */
  @Nullable Channel entry(int node) {
    return entries[node];
  }

  /** The lowest level that a packet of this class may take. */
  int lowestLevel(int bufferClass) {
    return allowsLowerClasses ? 0 : bufferClass;
  }

  /** The banks of which a packet of this class needs one, to be sent over the channel. */
  List<Bank> choices(Channel channel, int bufferClass) {
    List<Bank> banks = new ArrayList<>(1);
    for (int level = bufferClass; level >= lowestLevel(bufferClass); level--) {
      banks.add(channel.bank(level));
    }
    return banks;
  }
}
