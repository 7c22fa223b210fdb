package frond.openflow.table;

import frond.openflow.flow.Action;
import frond.openflow.flow.Field;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Treatment;
import frond.openflow.net.PortNumber;
import frond.openflow.table.Egress.Cause;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One frame's way through a switch's tables: OpenFlow's pipeline processing. */
public final class Traversal {
  /** Hears of each look-up, before the rule that was found takes effect. */
  public interface Observer {
    /** For a frame that has really come in. */
    Observer COUNTERS = (table, found, at) -> table.count(found, at.frame);

    /** No counter or time-out notices the frame. */
    Observer NONE = (table, found, at) -> {};

    void lookedUp(FlowTable table, @Nullable TableEntry found, Traversal at);
  }

  private static final int NO_QUEUE = -1;
  private static final int NO_COOKIE = -1;
  private static final int END = -1;
  private static final Field[] FLOW = {
    Field.IPV4_SRC,
    Field.IPV4_DST,
    Field.IPV6_SRC_LOW,
    Field.IPV6_DST_LOW,
    Field.IP_PROTO,
    Field.TCP_SRC,
    Field.TCP_DST,
    Field.UDP_SRC,
    Field.UDP_DST
  };

  /** Groups that copy to groups could make any number of copies. */
  private static final int MOST_BUCKETS = 1 << 16;

  private final FlowTables tables;
  private final PortNumber inPort;
  private final Observer observer;
  private final boolean everyChoice;
  private final ToLongFunction<Field> fields = this::field;
  private final List<Egress> egresses = new ArrayList<>(1);
  private final List<Action> actionSet = new ArrayList<>();
  private Frame frame;
  private long metadata;
  private int queue = NO_QUEUE;
  private int table;
  private @Nullable TableEntry entry;
  private boolean expired;
  private double share = 1;
  private int chain; // the groups that it is in
  private int bucketsRun;

  private Traversal(
      FlowTables tables, PortNumber inPort, Frame frame, Observer observer, boolean everyChoice) {
    this.tables = tables;
    this.observer = observer;
    this.everyChoice = everyChoice;
    this.inPort = inPort;
    this.frame = frame;
  }

  /** What the rules do with a frame. */
  public static Traversal of(FlowTables tables, PortNumber inPort, Frame frame, Observer observer) {
    return new Traversal(tables, inPort, frame, observer, /* everyChoice= */ false).followRules();
  }

  /** The same for all flows together: each choice of a select group leaves with its share. */
  public static Traversal ofEveryChoice(
      FlowTables tables, PortNumber inPort, Frame frame, Observer observer) {
    return new Traversal(tables, inPort, frame, observer, /* everyChoice= */ true).followRules();
  }

  /** What the actions of a packet-out do. */
  public static Traversal ofPacketOut(
      FlowTables tables, PortNumber inPort, Frame frame, List<Action> actions) {
    Traversal traversal =
        new Traversal(tables, inPort, frame, Observer.COUNTERS, /* everyChoice= */ false);
    traversal.apply(actions);
    return traversal;
  }

  /** The copies that leave, in order. Their ports may be reserved ones, but not TABLE. */
  public List<Egress> egresses() {
    return egresses;
  }

  /** Where it ended, for a person. */
  public String end() {
    return entry == null
        ? "no rule in table " + table + " matches"
        : "by a rule of priority %d in table %d".formatted(entry.priority(), table);
  }

  /** What a rule would match now. */
  public long field(Field field) {
    if (field == Field.IN_PORT) {
      return inPort.value();
    }
    return field == Field.METADATA ? metadata : frame.get(field);
  }

  /** A frame that no rule matches is dropped, with its action set. */
  private Traversal followRules() {
    for (int next = 0; next != END && !expired; ) {
      table = next;
      FlowTable rules = tables.get(table);
      TableEntry found = rules.lookup(fields);
      entry = found;
      observer.lookedUp(rules, found, this);
      if (found == null) {
        return this;
      }
      follow(found.rule().treatment());
      next = found.rule().treatment().nextTable().orElse(END);
    }
    apply(actionSet);
    return this;
  }

  private void follow(Treatment treatment) {
    apply(treatment.immediate());
    if (treatment.clearsDeferred()) {
      actionSet.clear();
    }
    for (Action action : treatment.deferred()) {
      ActionSet.write(action, actionSet);
    }
    metadata = treatment.metadata().writtenOver(metadata);
  }

  private void apply(List<Action> actions) {
    for (int at = 0; at < actions.size() && !expired; at++) {
      Action action = actions.get(at);
      if (action instanceof Action.Output output) {
        output(output.port());
      } else if (action instanceof Action.ToGroup group) {
        enter(tables.groups().get(group.id()));
      } else if (action instanceof Action.SetQueue set) {
        queue = (int) set.queue();
      } else if (action instanceof Action.SetField set) {
        frame = frame.with(set.field(), set.value());
      } else if (action instanceof Action.PushVlan push) {
        frame = frame.withTag(push.type());
      } else if (action instanceof Action.PopVlan) {
        frame = frame.withoutTag();
      } else if (action instanceof Action.DecrementTtl && frame.has(Field.IP_TTL)) {
        decrementTtl();
      }
    }
  }

  private void enter(@Nullable GroupEntry group) {
    if (group == null || chain == GroupTable.LONGEST_CHAIN) {
      return;
    }
    if (observer == Observer.COUNTERS) {
      group.counter().count(frame);
    }
    IntPredicate live = bucket -> tables.groups().isLive(group, bucket);
    IntStream buckets = IntStream.range(0, group.group().buckets().size());
    switch (group.group().type()) {
      case ALL, INDIRECT -> buckets.forEach(bucket -> run(group, bucket, 1));
      case FAST_FAILOVER ->
          run(group, buckets.filter(live).findFirst().orElse(GroupEntry.NO_BUCKET), 1);
      case SELECT -> {
        if (everyChoice) {
          runEach(
              group,
              buckets.filter(bucket -> group.mergedWeight(bucket) > 0).filter(live).toArray());
        } else {
          run(group, group.select(flowHash(), live), 1);
        }
      }
    }
  }

  private void runEach(GroupEntry group, int[] buckets) {
    double total = Arrays.stream(buckets).mapToLong(group::mergedWeight).sum();
    for (int bucket : buckets) {
      run(group, bucket, group.mergedWeight(bucket) / total);
    }
  }

  /** A bucket works on a copy, so the frame comes out of it as it went in. */
  private void run(GroupEntry group, int bucket, double part) {
    if (bucket == GroupEntry.NO_BUCKET || ++bucketsRun > MOST_BUCKETS) {
      return;
    }
    if (observer == Observer.COUNTERS) {
      group.bucketCounters().get(bucket).count(frame);
    }
    Frame original = frame;
    int originalQueue = queue;
    double originalShare = share;
    share *= part;
    chain++;
    apply(group.actions(bucket));
    chain--;
    frame = original;
    queue = originalQueue;
    share = originalShare;
    expired = false;
  }

  /** The same in every switch, as Open vSwitch's is. */
  private int flowHash() {
    long hash =
        frame.has(Field.IP_PROTO) ? 0 : frame.get(Field.ETH_SRC) * 31 + frame.get(Field.ETH_DST);
    for (Field field : FLOW) {
      hash = HashCommon.murmurHash3(hash + frame.get(field));
    }
    return (int) hash;
  }

  private void decrementTtl() {
    long ttl = frame.get(Field.IP_TTL);
    if (ttl > 1) {
      frame = frame.with(Field.IP_TTL, ttl - 1);
    } else {
      expired = true;
      leave(PortNumber.CONTROLLER, Cause.INVALID_TTL);
    }
  }

  private void output(PortNumber port) {
    if (port.equals(PortNumber.TABLE)) {
      egresses.addAll(of(tables, inPort, frame, Observer.COUNTERS).egresses);
    } else {
      leave(port, entry != null && entry.isTableMiss() ? Cause.NO_MATCH : Cause.ACTION);
    }
  }

  private void leave(PortNumber port, int reason) {
    int bufferClass = queue != NO_QUEUE ? queue : (int) frame.get(Field.VLAN_PCP);
    long cookie = entry == null ? NO_COOKIE : entry.options().cookie();
    Cause cause = new Cause(reason, inPort, metadata, table, cookie);
    egresses.add(new Egress(port, frame, bufferClass, cause, share));
  }
}
