package frond.openflow.ofctl;

import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Group;
import frond.openflow.flow.Treatment;
import frond.openflow.net.PortNumber;
import frond.openflow.table.Egress;
import frond.openflow.table.FlowTables;
import frond.openflow.table.TableEntry;
import frond.openflow.table.Traversal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * One switch's dumped rules and groups. Those that no unicast IPv4 packet can meet are not judged.
 */
final class DumpedSwitch {
  /** By table and text. Many rules share each, so it is read and held once. */
  private final Map<String, Treatment> treatments = new HashMap<>();

  private final FlowTables tables = new FlowTables(this::isLive);
  private final Map<Long, DumpedLine> groupLines = new HashMap<>();
  private final Map<Long, DumpedLine> groupUsers = new HashMap<>(); // the first to name each
  private final Deque<Long> unreadGroups = new ArrayDeque<>();
  private Predicate<String> linked = name -> true;
  private final List<DumpedLine> lines = new ArrayList<>(); // by the cookie that its entry is given

  // A dump may name a port for its interface, so ports are numbered as their names turn up.
  private final List<String> portNames = new ArrayList<>();
  private final Map<String, PortNumber> portNumbers = new HashMap<>();

  PortNumber portNamed(String name) {
    return portNumbers.computeIfAbsent(
        name,
        first -> {
          portNames.add(first);
          return new PortNumber(portNames.size());
        });
  }

  private boolean isLive(PortNumber port) {
    return port.isPhysical() && linked.test(nameOf(port));
  }

  /** Says which ports, by name, have a link that works. */
  void setLinked(Predicate<String> ports) {
    linked = ports;
  }

  long groupNamed(String name, DumpedLine user) {
    long id = GroupParser.id(user.place(), name);
    if (groupUsers.putIfAbsent(id, user) == null) {
      unreadGroups.add(id);
    }
    return id;
  }

  void addGroup(DumpedLine line) {
    DumpedLine earlier = groupLines.put(GroupParser.idOf(line), line);
    if (earlier != null) {
      throw line.place()
          .bad("the switch has this group on line %d too".formatted(earlier.place().line()));
    }
  }

  int failoverGroups() {
    return (int)
        tables.groups().entries().stream()
            .filter(entry -> entry.group().type() == Group.Type.FAST_FAILOVER)
            .count();
  }

  /** Reads the groups that are in use, once all files are in. */
  void readGroups() {
    while (!unreadGroups.isEmpty()) {
      long id = unreadGroups.remove();
      DumpedLine line = groupLines.get(id);
      if (line == null) {
        throw Objects.requireNonNull(groupUsers.get(id))
            .refusal(
                "group %d is not in the dump; add the output of 'ovs-ofctl -O OpenFlow13 dump-groups'"
                    .formatted(id));
      }
      tables.groups().put(new GroupParser(line, this).group());
    }
  }

  String nameOf(PortNumber port) {
    return portNames.get(port.bits() - 1);
  }

  private FlowRule withActions(FlowRule match, DumpedLine line) {
    int table = match.table();
    String actions = line.actions();
    try {
      Treatment treatment =
          treatments.computeIfAbsent(
              table + " " + actions,
              first -> ActionParser.treatment(ActionParser.items(actions), table, line, this));
      return new FlowRule(table, match.priority(), match.selector(), treatment);
    } catch (IllegalArgumentException impossible) {
      throw line.refusal("" + impossible.getMessage());
    }
  }

  void add(FlowRule match, DumpedLine line) {
    FlowRule rule = withActions(match, line);
    TableEntry entry = new TableEntry(rule, new TableEntry.Options(lines.size(), 0, 0, 0));
    lines.add(line);
    tables
        .get(rule.table())
        .find(rule.priority(), rule.selector())
        .ifPresentOrElse(earlier -> requireAgreement(earlier, entry), () -> tables.add(entry));
  }

  /** The ways in which such packets leave. {@code met} takes the entries that they meet. */
  List<Egress> forward(Frame frame, List<TableEntry> met) {
    Traversal.Observer observer =
        (table, found, at) -> {
          if (found != null) {
            table.ties(found, at::field).forEach(tie -> requireAgreement(found, tie));
            met.add(found);
          }
        };
    return Traversal.ofEveryChoice(tables, PortNumber.ANY, frame, observer).egresses();
  }

  private void requireAgreement(TableEntry entry, TableEntry rival) {
    Treatment one = entry.rule().treatment();
    Treatment other = rival.rule().treatment();
    if (!one.outputs().equals(other.outputs())
        || !one.groups().equals(other.groups())
        || !one.nextTable().equals(other.nextTable())) {
      throw lineOf(rival)
          .refusal(
              "it overlaps the rule on line "
                  + lineOf(entry).place().line()
                  + " at the same priority");
    }
  }

  DumpedLine lineOf(TableEntry entry) {
    return lines.get((int) entry.options().cookie());
  }
}
