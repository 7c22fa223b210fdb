package frond.emulator.engine;

import frond.emulator.hardware.Dimensions;
import frond.emulator.hardware.Hardware;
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
  final Hardware hardware;
  final BufferModel model;
  final int laneCount;
  final boolean allowsLowerLanes;

  /** The topology's channels under their own numbers, and after them the entries. */
  final Channel[] channels;

  private final @Nullable Channel[] entries; // by node

  Fabric(Dimensions dimensions, BufferModel model, ClassRule classes) {
    this.model = model;
    hardware = dimensions.hardware();
    topology = dimensions.topology();
    laneCount = classes.count();
    allowsLowerLanes = classes.allowsLowerClasses();
    entries = new Channel[topology.nodeCount()];
    List<Pool> nodePools = new ArrayList<>();
    for (int node = 0; model == BufferModel.NODE && node < entries.length; node++) {
      nodePools.add(new Pool(node, Buffer.NODE_POOL, laneCount, dimensions));
    }
    List<Channel> all = new ArrayList<>();
    for (int id = 0; id < topology.channelCount(); id++) {
      int portIn = topology.portIn(id);
      Pool pool =
          model == BufferModel.NODE
              ? nodePools.get(topology.head(id))
              : new Pool(topology.head(id), portIn, laneCount, dimensions);
      double timePerByte = dimensions.timePerByte(id);
      all.add(
          new Channel(
              id, topology.tail(id), portIn, timePerByte, dimensions.delay(id), pool, topology));
      all.get(id).outage = topology.carries(id) ? null : DropCause.NO_ROUTE;
    }
    for (Pool pool : nodePools) {
      if (!topology.isHost(pool.node)) {
        Channel entry = new Channel(all.size(), pool.node, Forwarder.SOURCE, 0, 0, pool, topology);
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

  /** The channel that leaves another's head by this port. */
  Channel after(Channel in, int port) {
    return channels[in.firstOut + port];
  }

  List<Channel> outOf(int node) {
    int first = topology.channel(node, 0);
    return Arrays.asList(channels).subList(first, first + topology.degree(node));
  }

  /** The way into a node's pool, or null where new packets need no buffer. */
  @Nullable Channel entry(int node) {
    return entries[node];
  }

  /** The lowest lane that a packet may take in place of this one. */
  int lowestLane(int highest) {
    return allowsLowerLanes ? 0 : highest;
  }

  /** The buffers of which a packet for this lane needs one, to be sent over the channel. */
  List<LaneBuffer> choices(Channel channel, int highest) {
    List<LaneBuffer> buffers = new ArrayList<>(1);
    for (int lane = highest; lane >= lowestLane(highest); lane--) {
      buffers.add(channel.buffer(lane));
    }
    return buffers;
  }
}
