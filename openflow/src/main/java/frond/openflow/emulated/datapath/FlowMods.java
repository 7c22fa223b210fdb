package frond.openflow.emulated.datapath;

import static java.util.concurrent.TimeUnit.SECONDS;

import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Group;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.PortNumber;
import frond.openflow.table.FlowTable;
import frond.openflow.table.FlowTables;
import frond.openflow.table.TableEntry;
import frond.openflow.wire.Fault;
import frond.openflow.wire.InstructionCodec;
import frond.openflow.wire.MatchCodec;
import frond.openflow.wire.Messages;
import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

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

  /** The entries that a request to change, delete or count is about. */
  record Filter(int table, long cookie, long cookieMask, PortNumber outPort, long outGroup) {

    /** Those whose match is this one, or narrower. */
    List<TableEntry> within(FlowTables tables, Selector selector) {
      return tables
          .select(table)
          .flatMap(each -> each.entries().stream())
          .filter(entry -> accepts(entry) && entry.rule().selector().implies(selector))
          .toList();
    }

    /** Those with just this priority and match. */
    List<TableEntry> exactly(FlowTables tables, int priority, Selector selector) {
      return tables
          .select(table)
          .flatMap(each -> each.find(priority, selector).stream())
          .filter(this::accepts)
          .toList();
    }

    private boolean accepts(TableEntry entry) {
      return ((entry.options().cookie() ^ cookie) & cookieMask) == 0
          && (outPort.equals(PortNumber.ANY)
              || entry.rule().treatment().outputs().contains(outPort))
          && (outGroup == Group.ANY || entry.rule().treatment().groups().contains(outGroup));
    }
  }

  private final Datapath datapath;
  private final FlowTables tables;
  private final Datapath.Listener listener;
  private final AsyncMessages async;

  FlowMods(Datapath datapath, AsyncMessages async) {
    this.datapath = datapath;
    tables = datapath.tables;
    listener = datapath.listener;
    this.async = async;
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
    PortNumber outPort = PortNumber.of(request.readInt());
    long outGroup = request.readUnsignedInt();
    int flags = request.readUnsignedShort();
    Selector selector = MatchCodec.read(request.skipBytes(2));
    Fault.FLOW_BAD_COMMAND.unless(command <= DELETE_STRICT);
    Fault.FLOW_BAD_FLAGS.unless((flags & ~ALL_FLAGS) == 0);
    Fault.FLOW_BAD_TABLE_ID.unless(
        table < FlowTables.COUNT || (table == FlowTables.ALL && command >= DELETE));
    Function<Filter, List<TableEntry>> chosen =
        filter ->
            command == MODIFY_STRICT || command == DELETE_STRICT
                ? filter.exactly(tables, priority, selector)
                : filter.within(tables, selector);
    if (command >= DELETE) {
      delete(chosen.apply(new Filter(table, cookie, cookieMask, outPort, outGroup)));
      return;
    }
    Treatment treatment = readTreatment(request, table);
    if (command == ADD) {
      add(
          new TableEntry(
              new FlowRule(table, priority, selector, treatment),
              new TableEntry.Options(cookie, idleTimeout, hardTimeout, flags)));
    } else {
      chosen
          .apply(new Filter(table, cookie, cookieMask, PortNumber.ANY, Group.ANY))
          .forEach(entry -> modify(entry, treatment, flags));
    }
    Fault.REQUEST_BUFFER_UNKNOWN.unless(buffer == Messages.NO_BUFFER);
  }

  private Treatment readTreatment(ByteBuf request, int table) {
    Treatment treatment = InstructionCodec.read(request);
    treatment.actions().forEach(datapath::requireSupported);
    Fault.ACTION_BAD_OUT_PORT.unless(!treatment.outputs().contains(PortNumber.TABLE));
    treatment
        .nextTable()
        .ifPresent(
            next -> Fault.INSTRUCTION_BAD_TABLE_ID.unless(next > table && next < FlowTables.COUNT));
    return treatment;
  }

  private void add(TableEntry entry) {
    FlowRule rule = entry.rule();
    FlowTable table = tables.get(rule.table());
    int flags = entry.options().flags();
    Fault.FLOW_OVERLAP.unless((flags & CHECK_OVERLAP) == 0 || !table.overlaps(rule));
    Optional<TableEntry> replaced = table.find(rule.priority(), rule.selector());
    Fault.FLOW_TABLE_FULL.unless(
        replaced.isPresent() || tables.ruleCount() < FlowTables.MOST_RULES);
    replaced.ifPresent(tables::remove);
    tables.add(entry);
    if ((flags & RESET_COUNTS) == 0) {
      replaced.ifPresent(old -> entry.setCounts(old.packets(), old.bytes()));
    }
    if (replaced.filter(old -> old.rule().equals(rule)).isEmpty()) {
      listener.rulesChanged();
    }
  }

  private void modify(TableEntry entry, Treatment treatment, int flags) {
    if (!entry.rule().treatment().equals(treatment)) {
      entry.setTreatment(treatment);
      listener.rulesChanged();
    }
    if ((flags & RESET_COUNTS) != 0) {
      entry.setCounts(0, 0);
    }
  }

  void deleteSendingTo(Set<Long> groups) {
    delete(
        tables
            .select(FlowTables.ALL)
            .flatMap(table -> table.entries().stream())
            .filter(entry -> entry.rule().treatment().groups().stream().anyMatch(groups::contains))
            .toList());
  }

  private void delete(List<TableEntry> entries) {
    for (TableEntry entry : entries) {
      remove(entry, DELETED);
      listener.rulesChanged();
    }
  }

  void expire(long now) {
    for (TableEntry entry : tables.timed()) {
      if (isOver(entry.options().hardTimeout(), now - entry.addedAt())) {
        remove(entry, TIMED_OUT);
      } else if (isOver(entry.options().idleTimeout(), now - entry.idleSince(now))) {
        remove(entry, IDLED);
      }
    }
  }

  private static boolean isOver(int timeout, long nanoseconds) {
    return timeout > 0 && nanoseconds >= SECONDS.toNanos(timeout);
  }

  private void remove(TableEntry entry, int reason) {
    tables.remove(entry);
    if ((entry.options().flags() & SEND_FLOW_REMOVED) != 0) {
      async.flowRemoved(entry, reason);
    }
  }
}
