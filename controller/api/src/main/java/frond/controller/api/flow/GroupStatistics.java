package frond.controller.api.flow;

import java.util.List;

/**
 * A group's counters, as its switch reports them.
 *
 * @param references how many rules and groups send to it
 * @param buckets in the order of the group's buckets
 */
public record GroupStatistics(
    long id, long references, long seconds, Count total, List<Count> buckets) {
  /** What has passed. */
  public record Count(long packets, long bytes) {
    public static final Count NONE = new Count(0, 0);
  }

  public GroupStatistics {
    buckets = List.copyOf(buckets);
  }

  /** For a group that its switch counts nothing of. */
  public static GroupStatistics none(long id) {
    return new GroupStatistics(id, 0, 0, Count.NONE, List.of());
  }
}
