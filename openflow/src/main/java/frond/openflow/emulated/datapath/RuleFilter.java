package frond.openflow.emulated.datapath;

import frond.openflow.table.Match;
import frond.openflow.table.Rule;
import frond.openflow.table.Tables;
import frond.openflow.wire.ReservedPorts;
import java.util.List;

/** The rules that a request to change, delete or count is about. */
record RuleFilter(int table, long cookie, long cookieMask, int outPort, int outGroup) {
  static final int ANY_GROUP = -1;

  /** Those whose match is this one, or narrower. */
  List<Rule> within(Tables tables, Match match) {
    return tables
        .select(table)
        .flatMap(rules -> rules.rules().stream())
        .filter(rule -> accepts(rule) && rule.key().match().narrows(match))
        .toList();
  }

  /** Those with just this priority and match. */
  List<Rule> exactly(Tables tables, Rule.Key key) {
    return tables
        .select(table)
        .flatMap(rules -> rules.find(key).stream())
        .filter(this::accepts)
        .toList();
  }

  private boolean accepts(Rule rule) {
    return ((rule.terms().cookie() ^ cookie) & cookieMask) == 0
        && (outPort == ReservedPorts.ANY || rule.instructions().outputsTo(outPort))
        && outGroup == ANY_GROUP;
  }
}
