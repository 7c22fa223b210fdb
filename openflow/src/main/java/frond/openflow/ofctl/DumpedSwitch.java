package frond.openflow.ofctl;

import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Treatment;
import frond.openflow.net.PortNumber;
import frond.openflow.ofctl.FlowParser.Line;
import frond.openflow.table.Egress;
import frond.openflow.table.FlowTables;
import frond.openflow.table.TableEntry;
import frond.openflow.table.Traversal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * One switch's dumped rules. It refuses a rule only once a packet shows that no route can say it.
 */
final class DumpedSwitch {
  /** By table and text. Many rules share each, so it is read and held once. */
  final Map<String, Treatment> treatments = new HashMap<>();

  private final FlowTables tables = new FlowTables();
  private final IdentityHashMap<TableEntry, Line> lines = new IdentityHashMap<>();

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

  String nameOf(PortNumber port) {
    return portNames.get(port.bits() - 1);
  }

  void add(FlowRule rule, Line line) {
    TableEntry entry = new TableEntry(rule, TableEntry.Options.PERMANENT);
    lines.put(entry, line);
    tables
        .get(rule.table())
        .find(rule.priority(), rule.selector())
        .ifPresentOrElse(earlier -> requireAgreement(earlier, entry), () -> tables.add(entry));
  }

  /**
   * The packet as it leaves, if it does. {@code met} takes the entries that it meets on the way.
   */
  Optional<Egress> forward(Frame frame, List<TableEntry> met) {
    Traversal.Observer observer =
        (table, found, at) -> {
          if (found != null) {
            table.ties(found, at::field).forEach(tie -> requireAgreement(found, tie));
            met.add(found);
          }
        };
    List<Egress> egresses = Traversal.of(tables, PortNumber.ANY, frame, observer).egresses();
    return egresses.isEmpty() ? Optional.empty() : Optional.of(egresses.get(0));
  }

  private void requireAgreement(TableEntry entry, TableEntry rival) {
    Treatment one = entry.rule().treatment();
    Treatment other = rival.rule().treatment();
    if (!one.outputs().equals(other.outputs()) || !one.nextTable().equals(other.nextTable())) {
      throw lineOf(rival)
          .refusal(
              "it overlaps the rule on line "
                  + lineOf(entry).place().line()
                  + " at the same priority");
    }
  }

  Line lineOf(TableEntry entry) {
    return Objects.requireNonNull(lines.get(entry));
  }
}
