package frond.openflow.table;

import frond.openflow.table.Egress.Cause;
import frond.openflow.wire.ReservedPorts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One frame's way through a switch's tables. */
public final class Passage {
  private static final int NO_QUEUE = -1;
  private static final int NO_COOKIE = -1;

  private final Tables tables;
  private final int inPort;
  private final ToLongFunction<Field> fields = this::field;
  private final List<Egress> egresses = new ArrayList<>(1);
  private final List<Action> actionSet = new ArrayList<>(); // in order of rank
  private WireFrame frame;
  private long metadata;
  private int queue = NO_QUEUE;
  private int table;
  private @Nullable Rule rule;
  private boolean expired;

  private Passage(Tables tables, int inPort, WireFrame frame) {
    this.tables = tables;
    this.inPort = inPort;
    this.frame = frame;
  }

  /** What the rules do with a frame that has come in. */
  public static Passage of(Tables tables, int inPort, WireFrame frame) {
    Passage passage = new Passage(tables, inPort, frame);
    passage.followRules(/* counted= */ true);
    return passage;
  }

  /** What they would do. No counter or time-out notices. */
  public static Passage rehearsed(Tables tables, int inPort, WireFrame frame) {
    Passage passage = new Passage(tables, inPort, frame);
    passage.followRules(/* counted= */ false);
    return passage;
  }

  /** What the actions of a packet-out do. */
  public static Passage ordered(Tables tables, int inPort, WireFrame frame, List<Action> actions) {
    Passage passage = new Passage(tables, inPort, frame);
    passage.apply(actions);
    return passage;
  }

  /** The copies that leave, in order. Their ports may be reserved ones, but not TABLE. */
  public List<Egress> egresses() {
    return egresses;
  }

  /** Where it ended, for a person. */
  public String end() {
    return rule == null
        ? "no rule in table " + table + " matches"
        : "by a rule of priority %d in table %d".formatted(rule.key().priority(), table);
  }

  /** A frame that no rule matches is dropped, with its action set. */
  private void followRules(boolean counted) {
    for (int next = 0; next != Instructions.END && !expired; ) {
      table = next;
      FlowTable rules = tables.get(table);
      Rule found = rules.lookup(fields);
      rule = found;
      if (counted) {
        rules.count(found, frame);
      }
      if (found == null) {
        return;
      }
      follow(found.instructions());
      next = found.instructions().nextTable;
    }
    apply(actionSet);
  }

  private void follow(Instructions instructions) {
    apply(instructions.applied);
    if (instructions.clears) {
      actionSet.clear();
    }
    for (Action action : instructions.deferred) {
      defer(action);
    }
    long mask = instructions.metadataMask;
    metadata = (metadata & ~mask) | (instructions.metadata & mask);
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
        queue = set.queue();
      } else if (action instanceof Action.SetField set) {
        frame = frame.with(set.field(), set.value());
      } else if (action instanceof Action.PushVlan push) {
        frame = frame.withTag(push.type());
      } else if (action instanceof Action.PopVlan) {
        frame = frame.withoutTag();
      } else if (frame.has(Field.IP_TTL)) {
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
      leave(ReservedPorts.CONTROLLER, Cause.INVALID_TTL);
    }
  }

  private void output(int port) {
    if (port == ReservedPorts.TABLE) {
      egresses.addAll(of(tables, inPort, frame).egresses);
    } else {
      leave(port, rule != null && rule.isTableMiss() ? Cause.NO_MATCH : Cause.ACTION);
    }
  }

  private void leave(int port, int reason) {
    int bufferClass = queue != NO_QUEUE ? queue : (int) frame.get(Field.VLAN_PCP);
    long cookie = rule == null ? NO_COOKIE : rule.terms().cookie();
    Cause cause = new Cause(reason, inPort, metadata, table, cookie);
    egresses.add(new Egress(port, frame, bufferClass, cause));
  }

  private long field(Field field) {
    if (field == Field.IN_PORT) {
      return Integer.toUnsignedLong(inPort);
    }
    return field == Field.METADATA ? metadata : frame.get(field);
  }
}
