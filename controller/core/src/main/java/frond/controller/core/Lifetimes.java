package frond.controller.core;

import static java.util.concurrent.TimeUnit.SECONDS;

import frond.controller.api.flow.FlowEntry;
import frond.controller.core.Datapath.OwnedRule;
import frond.openflow.flow.FlowRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells the rules that have expired on one switch from those that were lost. A missing rule has
 * expired if it was old enough to. A switch's own word is not needed, as none comes while it is
 * disconnected.
 */
final class Lifetimes {
  /** The deadline is a {@link System#nanoTime}, before which the rule cannot expire. */
  private record Life(FlowEntry entry, long deadline) {
    Life(FlowEntry entry, long bornAt, FlowRule.Timeouts timeouts) {
      this(entry, bornAt + SECONDS.toNanos(timeouts.shortest()));
    }

    boolean isOf(FlowEntry other) {
      return entry.application().equals(other.application()) && entry.rule().equals(other.rule());
    }
  }

  private Map<FlowRule.Key, Life> lives = new HashMap<>();

  /** The switch has taken these rules, which were sent at that time. */
  void begin(List<OwnedRule> added, long sentAt) {
    for (OwnedRule owned : added) {
      FlowRule rule = owned.rule();
      if (!rule.isPermanent()) {
        FlowEntry entry = new FlowEntry(owned.application(), rule, 0, 0, 0);
        lives.put(rule.key(), new Life(entry, sentAt, rule.timeouts()));
      }
    }
  }

  /** The controller has itself replaced or removed what stood in these rules' places. */
  void end(List<OwnedRule> written) {
    if (!lives.isEmpty()) {
      written.forEach(owned -> lives.remove(owned.rule().key()));
    }
  }

  /** Takes all that the switch holds, and returns what has expired since it was last read. */
  List<FlowEntry> expiredBefore(List<FlowEntry> held) {
    long now = System.nanoTime();
    Map<FlowRule.Key, Life> missing = lives;
    lives = new HashMap<>();
    for (FlowEntry entry : held) {
      FlowRule rule = entry.rule();
      if (!rule.isPermanent()) {
        // Ages are rounded down, and a late reply makes a rule seem younger.
        Life life = new Life(entry, now - SECONDS.toNanos(entry.seconds() + 1), rule.timeouts());
        Life known = missing.remove(rule.key());
        if (known != null && known.isOf(entry) && known.deadline - life.deadline < 0) {
          life = new Life(entry, known.deadline);
        }
        lives.put(rule.key(), life);
      }
    }
    List<FlowEntry> expired = new ArrayList<>();
    for (Life life : missing.values()) {
      if (now - life.deadline >= 0) {
        expired.add(life.entry);
      }
    }
    return expired;
  }
}
