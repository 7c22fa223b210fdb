package frond.openflow.emulated.datapath;

import frond.openflow.flow.Group;
import frond.openflow.flow.Group.Bucket;
import frond.openflow.net.PortNumber;
import frond.openflow.table.GroupEntry;
import frond.openflow.table.GroupTable;
import frond.openflow.wire.Fault;
import frond.openflow.wire.GroupCodec;
import frond.openflow.wire.Messages;
import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Adds, changes and removes a switch's groups. */
final class GroupMods {
  /** So that a description or the counters of a group always fit in one reply. */
  private static final int MOST_BYTES = Messages.MOST_BYTES - 64;

  private final Datapath datapath;
  private final GroupTable groups;
  private final FlowMods flowMods;

  GroupMods(Datapath datapath, FlowMods flowMods) {
    this.datapath = datapath;
    this.flowMods = flowMods;
    groups = datapath.tables.groups();
  }

  void follow(ByteBuf request) {
    Fault.GROUP_OUT_OF_BUCKETS.unless(request.readableBytes() <= MOST_BYTES);
    int command = request.readUnsignedShort();
    switch (command) {
      case GroupCodec.ADD, GroupCodec.MODIFY -> put(GroupCodec.read(request), command);
      case GroupCodec.DELETE -> delete(request.skipBytes(Short.BYTES).readUnsignedInt());
      default -> throw Fault.GROUP_BAD_COMMAND.refusal();
    }
  }

  private void put(Group group, int command) {
    Fault.GROUP_INVALID.unless(group.type() != Group.Type.INDIRECT || group.buckets().size() == 1);
    group.buckets().forEach(bucket -> requireFitting(bucket, group.type()));
    GroupEntry old = groups.get(group.id());
    if (command == GroupCodec.ADD) {
      Fault.GROUP_EXISTS.unless(old == null);
      Fault.GROUP_OUT_OF_GROUPS.unless(groups.entries().size() < GroupTable.MOST_GROUPS);
    } else {
      Fault.GROUP_UNKNOWN.unless(old != null);
    }
    requireShortChains(group);
    if (old == null || !old.group().equals(group)) {
      groups.put(group);
      datapath.listener.rulesChanged();
    }
  }

  private void requireFitting(Bucket bucket, Group.Type type) {
    Fault.GROUP_INVALID.unless(type == Group.Type.SELECT || bucket.weight() == 0);
    Fault.GROUP_INVALID.unless(type != Group.Type.FAST_FAILOVER || bucket.watches());
    Fault.GROUP_BAD_WATCH.unless(
        bucket.watchPort().isPhysical() || bucket.watchPort().equals(PortNumber.ANY));
    bucket.actions().forEach(datapath::requireSupported);
    Fault.ACTION_BAD_OUT_PORT.unless(bucket.outputs().noneMatch(PortNumber.TABLE::equals));
  }

  private void requireShortChains(Group group) {
    List<Long> ahead = group.chained().distinct().toList();
    for (int length = 1; !ahead.isEmpty(); length++) {
      Fault.GROUP_LOOP.unless(!ahead.contains(group.id()));
      Fault.GROUP_CHAINING_UNSUPPORTED.unless(length < GroupTable.LONGEST_CHAIN);
      ahead =
          ahead.stream()
              .flatMap(id -> Stream.ofNullable(groups.get(id)))
              .flatMap(entry -> entry.group().chained())
              .distinct()
              .toList();
    }
  }

  /** The rules that send to a group go with it. Deleting one that is absent is no error. */
  private void delete(long id) {
    List<Long> ids =
        Statistics.chosenGroups(datapath, id).map(entry -> entry.group().id()).toList();
    if (!ids.isEmpty()) {
      ids.forEach(groups::remove);
      flowMods.deleteSendingTo(Set.copyOf(ids));
      datapath.listener.rulesChanged();
    }
  }
}
