package frond.controller.app.rules;

import frond.openflow.flow.Action;
import frond.openflow.flow.Criterion;
import frond.openflow.flow.Field;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Group;
import frond.openflow.flow.Treatment;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One switch's rules and groups, and what they say of the plan behind them, which may be an earlier
 * run's.
 */
public record InstalledRules(List<FlowRule> rules, List<Group> groups) {
  public static final InstalledRules NONE = new InstalledRules(List.of(), List.of());

  /** A host that a rule delivers to. */
  public record Delivery(MacAddress mac, int number, PortNumber port) {}

  /** Some of the rules, with the groups that they use. */
  public InstalledRules filter(Predicate<FlowRule> wanted) {
    List<FlowRule> kept = rules.stream().filter(wanted).toList();
    Set<Long> used =
        kept.stream()
            .flatMap(rule -> rule.treatment().groups().stream())
            .collect(Collectors.toSet());
    return new InstalledRules(
        kept, groups.stream().filter(group -> used.contains(group.id())).toList());
  }

  /** Whether both have the same rules and groups, in any order. */
  public boolean isSameAs(InstalledRules other) {
    return new HashSet<>(rules).equals(new HashSet<>(other.rules))
        && new HashSet<>(groups).equals(new HashSet<>(other.groups));
  }

  /**
   * With these ports closed to unicast: a rule for one drops, and a group makes do with its other
   * ports.
   */
  public InstalledRules closing(Predicate<PortNumber> closed) {
    return new InstalledRules(
        rules.stream()
            .map(
                rule ->
                    !Pipeline.floods(rule) && rule.treatment().outputs().stream().anyMatch(closed)
                        ? new FlowRule(
                            rule.table(), rule.priority(), rule.selector(), Treatment.DROP)
                        : rule)
            .toList(),
        groups.stream()
            .map(group -> group.without(bucket -> closed.test(bucket.watchPort())))
            .toList());
  }

  /** Whether they were made for the tables of {@link Pipeline}, and so can be read. */
  public boolean fitPipeline() {
    return rules.contains(Pipeline.FIRST_RULE);
  }

  InstalledRules unicast() {
    return filter(rule -> !Pipeline.floods(rule));
  }

  /** The version that new packets get. */
  public Optional<Integer> stampedVersion() {
    return in(Pipeline.STAMP)
        .flatMap(rule -> written(rule, Field.VLAN_VID).stream())
        .map(InstalledRules::version)
        .findFirst();
  }

  /** The addresses that the switch's hosts have a rule for. */
  public List<MacAddress> destinations() {
    return matched(Pipeline.STAMP, Pipeline.HOST, Field.ETH_DST).map(MacAddress::new).toList();
  }

  /** The ports that lead to other switches. */
  public List<PortNumber> linkPorts() {
    return matched(Pipeline.ADMIT, Pipeline.NORMAL, Field.IN_PORT).map(PortNumber::new).toList();
  }

  private Stream<Long> matched(int table, int priority, Field field) {
    return in(table)
        .filter(rule -> rule.priority() == priority)
        .flatMap(rule -> rule.selector().get(field).stream())
        .map(Criterion::value);
  }

  public Set<Integer> versions() {
    return rules.stream().flatMap(rule -> versionOf(rule).stream()).collect(Collectors.toSet());
  }

  /** The transit rules of one version. */
  public InstalledRules ofVersion(int version) {
    return filter(rule -> versionOf(rule).equals(Optional.of(version)));
  }

  /** One more than the highest queue that unicast uses; 0 if it uses none. */
  public int lanes() {
    Stream<Action> inBuckets =
        groups.stream()
            .flatMap(group -> group.buckets().stream())
            .flatMap(bucket -> bucket.actions().stream());
    return Stream.concat(
            unicast().rules.stream().flatMap(rule -> rule.treatment().actions()), inBuckets)
        .filter(Action.SetQueue.class::isInstance)
        .mapToInt(queue -> 1 + (int) ((Action.SetQueue) queue).queue())
        .max()
        .orElse(0);
  }

  /** The ports to other switches that the routes use. */
  public Stream<PortNumber> routedPorts() {
    return Stream.concat(
        Stream.concat(in(Pipeline.ROUTE), in(Pipeline.EXIT))
            .flatMap(rule -> rule.treatment().outputs().stream()),
        groups.stream().flatMap(Group::outputs).distinct());
  }

  public List<Delivery> deliveries() {
    return in(Pipeline.DELIVER).flatMap(rule -> deliveryOf(rule).stream()).toList();
  }

  private static Optional<Delivery> deliveryOf(FlowRule rule) {
    Optional<Long> mac = written(rule, Field.ETH_DST);
    Optional<WireAddress> address = destination(rule);
    List<PortNumber> ports = rule.treatment().outputs();
    return mac.isPresent() && address.isPresent() && ports.size() == 1
        ? Optional.of(new Delivery(new MacAddress(mac.get()), address.get().host(), ports.get(0)))
        : Optional.empty();
  }

  private Stream<FlowRule> in(int table) {
    return rules.stream().filter(rule -> rule.table() == table);
  }

  private static Optional<Integer> versionOf(FlowRule rule) {
    return rule.selector()
        .get(Field.VLAN_VID)
        .filter(vid -> vid.isExact() && vid.value() != 0)
        .map(vid -> version(vid.value()));
  }

  private static int version(long vid) {
    return (int) vid & ~Field.VLAN_PRESENT;
  }

  private static Optional<WireAddress> destination(FlowRule rule) {
    return rule.selector()
        .get(Field.ETH_DST)
        .map(Criterion::value)
        .flatMap(bits -> WireAddress.of(new MacAddress(bits)));
  }

  private static Optional<Long> written(FlowRule rule, Field field) {
    for (Action action : rule.treatment().immediate()) {
      if (action instanceof Action.SetField set && set.field() == field) {
        return Optional.of(set.value());
      }
    }
    return Optional.empty();
  }
}
