package frond.openflow.table;

import frond.openflow.flow.Action;
import frond.openflow.flow.Field;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Treatment;
import frond.openflow.net.PortNumber;
import frond.openflow.table.Egress.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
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

  private final FlowTables tables;
  private final PortNumber inPort;
  private final ToLongFunction<Field> fields = this::field;
  private final List<Egress> egresses = new ArrayList<>(1);
  private final List<Action> actionSet = new ArrayList<>(); // in order of rank
  private Frame frame;
  private long metadata;
  private int queue = NO_QUEUE;
  private int table;
  private @Nullable TableEntry entry;
  private boolean expired;

  private Traversal(FlowTables tables, PortNumber inPort, Frame frame) {
    this.tables = tables;
    this.inPort = inPort;
    this.frame = frame;
  }

  /** What the rules do with a frame. */
  public static Traversal of(FlowTables tables, PortNumber inPort, Frame frame, Observer observer) {
    Traversal traversal = new Traversal(tables, inPort, frame);
    traversal.followRules(observer);
    return traversal;
  }

  /** What the actions of a packet-out do. */
  public static Traversal ofPacketOut(
      FlowTables tables, PortNumber inPort, Frame frame, List<Action> actions) {
    Traversal traversal = new Traversal(tables, inPort, frame);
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
  private void followRules(Observer observer) {
    for (int next = 0; next != END && !expired; ) {
      table = next;
      FlowTable rules = tables.get(table);
      TableEntry found = rules.lookup(fields);
      entry = found;
      observer.lookedUp(rules, found, this);
      if (found == null) {
        return;
      }
      follow(found.rule().treatment());
      next = found.rule().treatment().nextTable().orElse(END);
    }
    apply(actionSet);
  }

  private void follow(Treatment treatment) {
    apply(treatment.immediate());
    if (treatment.clearsDeferred()) {
      actionSet.clear();
    }
    for (Action action : treatment.deferred()) {
      defer(action);
    }
    metadata = treatment.metadata().writtenOver(metadata);
  }

  private void defer(Action action) {
    int at = 0;
    while (at < actionSet.size() && actionSet.get(at).rank() < action.rank()) {
      at++;
    }
    if (at < actionSet.size() && actionSet.get(at).rank() == action.rank()) {
      actionSet.set(at, action);
    } else {
      actionSet.add(at, action);
    }
  }

  private void apply(List<Action> actions) {
    for (int at = 0; at < actions.size() && !expired; at++) {
      Action action = actions.get(at);
      if (action instanceof Action.Output output) {
        output(output.port());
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
    egresses.add(new Egress(port, frame, bufferClass, cause));
  }
}
