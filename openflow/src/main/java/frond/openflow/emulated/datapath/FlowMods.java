package frond.openflow.emulated.datapath;

import static java.util.concurrent.TimeUnit.SECONDS;

import frond.openflow.table.FlowTable;
import frond.openflow.table.Instructions;
import frond.openflow.table.Match;
import frond.openflow.table.Rule;
import frond.openflow.table.Tables;
import frond.openflow.wire.Fault;
import frond.openflow.wire.Messages;
import frond.openflow.wire.ReservedPorts;
import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.Optional;

/** Adds, changes and removes a switch's rules. */
final class FlowMods {
  private static final int ADD = 0;
  private static final int MODIFY_STRICT = 2;
  private static final int DELETE = 3;
  private static final int DELETE_STRICT = 4;

  private static final int SEND_FLOW_REMOVED = 1;
  private static final int CHECK_OVERLAP = 1 << 1;
  private static final int RESET_COUNTS = 1 << 2;
  private static final int ALL_FLAGS = (1 << 5) - 1;

  private static final int IDLED = 0;
  private static final int TIMED_OUT = 1;
  private static final int DELETED = 2;

  private final Tables tables;
  private final Surroundings surroundings;
  private final Notices notices;

  FlowMods(Datapath datapath, Notices notices) {
    tables = datapath.tables;
    surroundings = datapath.surroundings;
    this.notices = notices;
  }

  void follow(ByteBuf request) {
    long cookie = request.readLong();
    long cookieMask = request.readLong();
    int table = request.readUnsignedByte();
    int command = request.readUnsignedByte();
    int idleTimeout = request.readUnsignedShort();
    int hardTimeout = request.readUnsignedShort();
    int priority = request.readUnsignedShort();
    int buffer = request.readInt();
    int outPort = request.readInt();
    int outGroup = request.readInt();
    int flags = request.readUnsignedShort();
    Rule.Key key = new Rule.Key(priority, Match.read(request.skipBytes(2)));
    Fault.FLOW_BAD_COMMAND.unless(command <= DELETE_STRICT);
    Fault.FLOW_BAD_FLAGS.unless((flags & ~ALL_FLAGS) == 0);
    Fault.FLOW_BAD_TABLE_ID.unless(
        table < Tables.COUNT || (table == Tables.ALL && command >= DELETE));
    if (command >= DELETE) {
      delete(chosen(command, new RuleFilter(table, cookie, cookieMask, outPort, outGroup), key));
      return;
    }
    // A rule that no reply has room for could never be read back.
    Fault.ACTION_TOO_MANY.unless(request.writerIndex() <= Multipart.MOST_ENTRY_BYTES);
    Instructions instructions = Instructions.read(request, table);
    if (command == ADD) {
      Rule.Terms terms = new Rule.Terms(cookie, idleTimeout, hardTimeout, flags);
      add(new Rule(table, key, terms, instructions));
    } else {
      RuleFilter filter =
          new RuleFilter(table, cookie, cookieMask, ReservedPorts.ANY, RuleFilter.ANY_GROUP);
      chosen(command, filter, key).forEach(rule -> modify(rule, instructions, flags));
    }
    Fault.REQUEST_BUFFER_UNKNOWN.unless(buffer == Messages.NO_BUFFER);
  }

  private List<Rule> chosen(int command, RuleFilter filter, Rule.Key key) {
    return command == MODIFY_STRICT || command == DELETE_STRICT
        ? filter.exactly(tables, key)
        : filter.within(tables, key.match());
  }

  private void add(Rule rule) {
    FlowTable table = tables.get(rule.table());
    int flags = rule.terms().flags();
    Fault.FLOW_OVERLAP.unless((flags & CHECK_OVERLAP) == 0 || !table.overlaps(rule.key()));
    Optional<Rule> replaced = table.find(rule.key());
    Fault.FLOW_TABLE_FULL.unless(replaced.isPresent() || tables.ruleCount() < Tables.MOST_RULES);
    replaced.ifPresent(tables::remove);
    tables.add(rule);
    if ((flags & RESET_COUNTS) == 0) {
      replaced.ifPresent(old -> rule.setCounts(old.packets(), old.bytes()));
    }
    if (replaced.filter(old -> old.instructions().sameAs(rule.instructions())).isEmpty()) {
      surroundings.rulesChanged();
    }
  }

  private void modify(Rule rule, Instructions instructions, int flags) {
    if (!rule.instructions().sameAs(instructions)) {
      rule.instruct(instructions);
      surroundings.rulesChanged();
    }
    if ((flags & RESET_COUNTS) != 0) {
      rule.setCounts(0, 0);
    }
  }

  private void delete(List<Rule> rules) {
    for (Rule rule : rules) {
      remove(rule, DELETED);
      surroundings.rulesChanged();
    }
  }

  void expire(long now) {
    for (Rule rule : tables.timed()) {
      if (isOver(rule.terms().hardTimeout(), now - rule.addedAt())) {
        remove(rule, TIMED_OUT);
      } else if (isOver(rule.terms().idleTimeout(), now - rule.idleSince(now))) {
        remove(rule, IDLED);
      }
    }
  }

  private static boolean isOver(int timeout, long nanoseconds) {
    return timeout > 0 && nanoseconds >= SECONDS.toNanos(timeout);
  }

  private void remove(Rule rule, int reason) {
    tables.remove(rule);
    if ((rule.terms().flags() & SEND_FLOW_REMOVED) != 0) {
      notices.flowRemoved(rule, reason);
    }
  }
}
