package frond.openflow.table;

import frond.openflow.flow.Group;
import frond.openflow.flow.Group.Bucket;
import frond.openflow.net.PortNumber;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A switch's groups, and which of their buckets are live. */
public final class GroupTable {
  public static final int MOST_GROUPS = 65_536;

  /** Through so many groups a frame can pass, which also ends a circle of them. */
  public static final int LONGEST_CHAIN = 4;

  private final Map<Long, GroupEntry> entries = new LinkedHashMap<>();
  private final Predicate<PortNumber> livePorts;

  GroupTable(Predicate<PortNumber> livePorts) {
    this.livePorts = livePorts;
  }

  /** In the order in which they were added. */
  public Collection<GroupEntry> entries() {
    return Collections.unmodifiableCollection(entries.values());
  }

  public @Nullable GroupEntry get(long id) {
    return entries.get(id);
  }

  /** In place of any with its id. */
  public void put(Group group) {
    entries.put(group.id(), new GroupEntry(group));
  }

  public void remove(long id) {
    entries.remove(id);
  }

  void clear() {
    entries.clear();
  }

  boolean isLive(GroupEntry entry, int bucket) {
    return isLive(entry.group(), entry.group().buckets().get(bucket), LONGEST_CHAIN);
  }

  private boolean isLive(Group group, Bucket bucket, int chainLeft) {
    if (chainLeft == 0 || (group.type() == Group.Type.SELECT && bucket.weight() == 0)) {
      return false;
    }
    if (!bucket.watches() || livePorts.test(bucket.watchPort())) {
      return true;
    }
    GroupEntry watched = entries.get(bucket.watchGroup());
    return watched != null
        && watched.group().buckets().stream()
            .anyMatch(each -> isLive(watched.group(), each, chainLeft - 1));
  }
}
