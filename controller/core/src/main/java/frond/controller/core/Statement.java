package frond.controller.core;

import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Group;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * All that one application wants a switch to hold.
 *
 * @param claimsGroupRange whether the other groups with ids of the application's own must go
 */
record Statement(List<FlowRule> rules, List<Group> groups, boolean claimsGroupRange) {
  static final Statement NOTHING = new Statement(List.of(), List.of(), false);

  Statement withRules(Collection<FlowRule> only) {
    return new Statement(merged(List.of(), only, FlowRule::key), groups, claimsGroupRange);
  }

  Statement plusRules(Collection<FlowRule> more) {
    return new Statement(merged(rules, more, FlowRule::key), groups, claimsGroupRange);
  }

  Statement minusRules(Predicate<FlowRule> gone) {
    return new Statement(rules.stream().filter(gone.negate()).toList(), groups, claimsGroupRange);
  }

  Statement withGroups(Collection<Group> only) {
    return new Statement(rules, merged(List.of(), only, Group::id), true);
  }

  Statement plusGroup(Group group) {
    return new Statement(rules, merged(groups, List.of(group), Group::id), claimsGroupRange);
  }

  /** A switch removes the rules that send to a group along with it. */
  Statement minusGroup(long id) {
    List<Group> others = groups.stream().filter(group -> group.id() != id).toList();
    return new Statement(rules, others, claimsGroupRange)
        .minusRules(rule -> rule.treatment().groups().contains(id));
  }

  /** Of two with one key, the later counts. */
  private static <T> List<T> merged(List<T> old, Collection<T> more, Function<T, ?> key) {
    Map<Object, T> lastByKey = new LinkedHashMap<>();
    old.forEach(item -> lastByKey.put(key.apply(item), item));
    more.forEach(item -> lastByKey.put(key.apply(item), item));
    return List.copyOf(lastByKey.values());
  }
}
