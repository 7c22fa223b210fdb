package frond.plan;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Where packets go while a port is down. Beside its main table each node has one <em>backup
 * table</em>: intervals of the same labels, each with one port. A node needs to know only which of
 * its own ports are down.
 *
 * <p>A packet is <em>normal</em> until it first takes a backup, and <em>diverted</em> from then on.
 * Its tag tells which. With {@code main} the entry for its label in the main table:
 *
 * <pre>
 * packet    main                                   leaves by
 * normal    several ports                          any of them that is up; it stays normal
 * normal    one port, up                           that port
 * normal    one port, down                         the backup port, and is now diverted
 * diverted  its first port is the packet's way in  the backup port
 * diverted  any other                              main's first (lowest) port
 * </pre>
 *
 * <p>If the port so chosen is missing or down, the packet is dropped. Only in the third row can a
 * sound plan send a packet back through its port in. In OpenFlow's terms the first row is a select
 * group with watch ports, the next two are one fast-failover group, and the last two are plain
 * rules, of which the former also matches the port in.
 *
 * <p>The first ports towards a destination form a tree. A diverted packet therefore goes down that
 * tree for as long as the backups say, crosses one other link, and climbs to the destination. It
 * gets no second backup, so it cannot loop, whatever the backup tables hold and however many links
 * are down.
 *
 * <p>A diverted packet is in a <em>stage</em>, counted from 0. Its tag is its stage plus the {@link
 * ClassRule#tagCount} of the plan's classes, and each stage has one lane, which may be one of the
 * normal packets'. Most plans have one stage. {@link Plan#tagCount} and {@link Plan#laneCount} give
 * the totals.
 *
 * @param tables by node; empty in a plan that is not protected
 * @param stages the turns at which the stage changes. A packet that is being diverted counts as one
 *     in stage 0 from {@link Forwarder#SOURCE}, so its tag depends on the backup port alone.
 * @param lanes by stage
 */
public record Backups(List<IntervalTable> tables, Turns stages, List<Integer> lanes) {
  public static final Backups NONE = new Backups(List.of(), new Turns(List.of()), List.of());

  public Backups {
    tables = List.copyOf(tables);
    lanes = List.copyOf(lanes);
    if (tables.stream().anyMatch(table -> !table.groups().isEmpty())) {
      throw new IllegalArgumentException("a backup has several ports");
    }
    boolean anyEntry = tables.stream().anyMatch(table -> table.entryCount() > 0);
    if (anyEntry && lanes.size() < stages.count()) {
      throw new IllegalArgumentException("stage " + lanes.size() + " has no lane");
    }
  }

  /** A node's backup table, which is empty if the plan is not protected. */
  public IntervalTable table(int node) {
    return tables.isEmpty() ? IntervalTable.EMPTY : tables.get(node);
  }

  /** All nodes' entries, added up. */
  public long entries() {
    return tables.stream().mapToLong(IntervalTable::entryCount).sum();
  }

  /** 0 where nothing can be diverted, as in a tree. */
  public int stageCount() {
    return lanes.size();
  }

  /** One more than the highest lane of any stage. */
  public int laneCount() {
    return lanes.stream().mapToInt(lane -> lane + 1).max().orElse(0);
  }

  /** Whether some stage has a lane below this one. */
  public boolean usesLaneBelow(int lane) {
    return lanes.stream().anyMatch(own -> own < lane);
  }

  /** Whether stage 0 has this lane, each other the next, and no turn leads to an earlier stage. */
  boolean risesFrom(int lane) {
    return IntStream.range(0, lanes.size()).allMatch(stage -> lanes.get(stage) == lane + stage)
        && stages.turns().stream().allMatch(turn -> turn.next() >= turn.current());
  }

  public Backups withLanes(List<Integer> others) {
    return new Backups(tables, stages, others);
  }
}
