package frond.controller.app.rules;

import static frond.openflow.flow.Field.IN_PORT;
import static frond.openflow.flow.Field.METADATA;
import static frond.openflow.flow.Field.VLAN_PCP;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import frond.controller.app.fabric.VerifiedPlan;
import frond.openflow.fabric.Fabric;
import frond.openflow.flow.Action;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Group.Bucket;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.PortNumber;
import frond.plan.Backups;
import frond.plan.Forwarder;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.PortSet;
import frond.routing.prefix.PrefixRule;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * One switch's {@link Backups} as OpenFlow rules. The backup table adds a packet's backup port to
 * the metadata, which already names its main port or set. The exit table then sends it on: a normal
 * packet through a fast-failover group of the two, and a diverted one by its port in.
 */
final class BackupCompiler {
  /** The metadata of the backup port lies above that of the main port or set. */
  private static final int BACKUP_SHIFT = 40;

  private static final long MAIN_MASK = (1L << BACKUP_SHIFT) - 1;

  /** The exit table's rules, each kind an exception to those before it. */
  private enum Layer {
    NO_EXIT,
    MAIN,
    FAILOVER,
    FAILOVER_BACK,
    DIVERTED,
    DIVERTED_TURN,
    DIVERTED_DOWN
  }

  private final VerifiedPlan verified;
  private final Plan plan;
  private final Fabric fabric;
  private final Topology topology;
  private final int node;
  private final Selector version;
  private final ClassCompiler classes;
  private final PlanGroups groups;
  private final Forwarder forwarder;
  private final Set<FlowRule> rules = new LinkedHashSet<>();

  BackupCompiler(
      VerifiedPlan verified, int node, int version, ClassCompiler classes, PlanGroups groups) {
    this.verified = verified;
    this.node = node;
    this.version = Pipeline.ofVersion(version);
    this.classes = classes;
    this.groups = groups;
    plan = verified.plan();
    fabric = verified.fabric();
    topology = fabric.topology();
    forwarder = new Forwarder(plan);
  }

  /** {@code matching} gives this version's packets for the addresses of a prefix. */
  List<FlowRule> rules(int[] endpoints, Function<PrefixRule, Selector> matching) {
    Treatment onward = Treatment.of().thenTable(Pipeline.EXIT);
    rules.add(new FlowRule(Pipeline.BACKUP, Pipeline.NORMAL, version, onward));
    for (PrefixRule prefix : verified.backupRules(node)) {
      Treatment noted =
          prefix.action() < 0 ? onward : onward.writingMetadata(code(prefix.action()), ~MAIN_MASK);
      int priority = Pipeline.NORMAL + 1 + prefix.length();
      rules.add(new FlowRule(Pipeline.BACKUP, priority, matching.apply(prefix), noted));
    }
    add(Layer.NO_EXIT, version, Treatment.DROP);
    Set<PortSet> seen = new HashSet<>();
    Set<Entry> cases = new HashSet<>();
    for (int endpoint : endpoints) {
      int label = plan.routes().label(endpoint);
      Optional<PortSet> main = endpoint == node ? Optional.empty() : mainPorts(node, label);
      if (main.isPresent() && !classes.leadsToHost(main.get())) {
        Entry entry = entry(main.get(), label);
        if (seen.add(entry.main())) {
          climbing(entry.main(), label);
        }
        if (cases.add(entry)) {
          normal(entry, label);
          descending(entry, label);
        }
      }
    }
    return List.copyOf(rules);
  }

  /**
   * All that the rules for a label depend on.
   *
   * @param fromBackup whether normal packets can come in by the backup port
   * @param fromMain whether diverted packets can come in by the first main port
   */
  private record Entry(PortSet main, int backup, boolean fromBackup, boolean fromMain) {}

  private Entry entry(PortSet main, int label) {
    int backup = plan.backups().table(node).lookup(label);
    if (backup == IntervalTable.NO_PORT) {
      return new Entry(main, backup, /* fromBackup= */ false, /* fromMain= */ false);
    }
    int aside = topology.channel(node, backup);
    int ahead = topology.channel(node, main.port(0));
    return new Entry(
        main,
        backup,
        mainPorts(topology.head(aside), label)
            .filter(ports -> ports.contains(topology.portIn(aside)))
            .isPresent(),
        plan.backups().table(topology.head(ahead)).lookup(label) == topology.portIn(ahead));
  }

  private Optional<PortSet> mainPorts(int at, int label) {
    IntervalTable table = plan.routes().table(at);
    int hop = table.lookup(label);
    return hop == IntervalTable.NO_PORT
        ? Optional.empty()
        : Optional.of(IntervalTable.isGroup(hop) ? table.group(hop) : PortSet.of(hop));
  }

  private void normal(Entry entry, int label) {
    int main = entry.main().port(0);
    Optional<Bucket> backup =
        entry.main().size() > 1 ? Optional.empty() : backupBucket(main, Forwarder.SOURCE, label);
    if (backup.isEmpty()) {
      add(Layer.MAIN, towards(entry.main()), Treatment.of(groups.sendTo(entry.main())));
      return;
    }
    add(Layer.FAILOVER, towards(entry), Treatment.of(groups.failOver(main, backup.get())));
    if (entry.fromBackup()) {
      Bucket back = backupBucket(main, entry.backup(), label).orElseThrow();
      add(
          Layer.FAILOVER_BACK,
          from(entry.backup(), towards(entry)),
          Treatment.of(groups.failOver(main, back)));
    }
  }

  private Optional<Bucket> backupBucket(int main, int in, int label) {
    forwarder.watch(channel -> channel == topology.channel(node, main));
    Optional<Bucket> bucket =
        exit(in, label, 0)
            .map(actions -> new Bucket(0, fabric.port(node, forwarder.port(0)), actions));
    forwarder.watch(channel -> false);
    return bucket;
  }

  /**
   * Diverted packets that leave by the first main port. A switch drops those that came in by it.
   */
  private void climbing(PortSet main, int label) {
    for (int tag = plan.classes().tagCount(); tag < plan.tagCount(); tag++) {
      Map<Integer, Treatment> byPortIn = new LinkedHashMap<>();
      for (int in = 0; in < topology.degree(node); in++) {
        if (in != main.port(0) && !topology.isHost(topology.neighbour(node, in))) {
          byPortIn.put(in, Treatment.of(exit(in, label, tag).orElse(List.of())));
        }
      }
      Selector diverted = towards(main).with(VLAN_PCP, tag);
      Treatment usual = commonest(byPortIn);
      add(Layer.DIVERTED, diverted, usual);
      byPortIn.values().removeIf(usual::equals);
      byPortIn.forEach((in, other) -> add(Layer.DIVERTED_TURN, from(in, diverted), other));
    }
  }

  private static Treatment commonest(Map<Integer, Treatment> treatments) {
    return treatments.values().stream()
        .collect(groupingBy(treatment -> treatment, LinkedHashMap::new, counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(Treatment.DROP);
  }

  /** Diverted packets that came in by the first main port, and so leave by the backup. */
  private void descending(Entry entry, int label) {
    int in = entry.main().port(0);
    for (int tag = plan.classes().tagCount(); entry.fromMain() && tag < plan.tagCount(); tag++) {
      add(
          Layer.DIVERTED_DOWN,
          from(in, towards(entry).with(VLAN_PCP, tag)),
          Treatment.of(exit(in, label, tag).orElse(List.of())));
    }
  }

  /** How a packet that is or becomes diverted is marked and sent; empty if it is dropped. */
  private Optional<List<Action>> exit(int in, int label, int tag) {
    if (forwarder.ask(node, in, label, tag) == 0) {
      return Optional.empty();
    }
    int out = forwarder.port(0);
    List<Action> actions =
        new ArrayList<>(new Marking(forwarder.tag(0), forwarder.lane(0)).from(tag));
    actions.add(new Action.Output(out == in ? PortNumber.IN_PORT : fabric.port(node, out)));
    return Optional.of(actions);
  }

  private Selector towards(PortSet main) {
    return version.with(METADATA, classes.metadata(main), MAIN_MASK);
  }

  private Selector towards(Entry entry) {
    return version.with(METADATA, classes.metadata(entry.main()) | code(entry.backup()));
  }

  private Selector from(int in, Selector selector) {
    return selector.with(IN_PORT, fabric.port(node, in).value());
  }

  private static long code(int backup) {
    return (backup + 1L) << BACKUP_SHIFT;
  }

  @SuppressWarnings("EnumOrdinal") // their order is their priority
  private void add(Layer layer, Selector selector, Treatment treatment) {
    rules.add(new FlowRule(Pipeline.EXIT, Pipeline.NORMAL + layer.ordinal(), selector, treatment));
  }
}
