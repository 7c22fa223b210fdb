package frond.controller.app.rules;

import static frond.controller.app.rules.WireAddress.GENERATION_MASK;
import static frond.controller.app.rules.WireAddress.MARK_MASK;
import static frond.openflow.flow.Field.ETH_DST;
import static frond.openflow.flow.Field.VLAN_PCP;
import static frond.openflow.flow.Field.VLAN_PRESENT;
import static frond.openflow.flow.Field.VLAN_VID;

import frond.controller.app.fabric.VerifiedPlan;
import frond.openflow.fabric.Fabric;
import frond.openflow.flow.Action;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.MacAddress;
import frond.plan.IntervalTable;
import frond.plan.PortSet;
import frond.routing.prefix.PrefixRule;
import frond.topologies.model.Reachability;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** A plan as rules for its switches, under one tag. */
public final class CompiledPlan {
  /**
   * What tells one plan's packets from another's.
   *
   * @param version the VLAN id of packets in transit
   * @param generation that of the addresses that hosts send to
   */
  public record Tag(int version, int generation) {
    public static final Tag FIRST = new Tag(1, 1);

    private static final int LAST_VERSION = 4094;

    public Tag nextVersion() {
      return new Tag(version % LAST_VERSION + 1, generation);
    }

    public Tag nextGeneration() {
      return new Tag(version, generation % WireAddress.LAST_GENERATION + 1);
    }
  }

  private static final long ENDPOINT_MASK = WireAddress.endpointMask(0, 0);

  private final VerifiedPlan verified;
  private final Fabric fabric;
  private final Tag tag;
  private final Reachability reachability;
  private final Map<DeviceId, InstalledRules> transitRules = new HashMap<>();
  private final int[] endpoints;

  public CompiledPlan(VerifiedPlan verified, Tag tag) {
    this.verified = verified;
    this.tag = tag;
    fabric = verified.fabric();
    endpoints = fabric.topology().endpoints();
    reachability = new Reachability(fabric.topology());
  }

  public VerifiedPlan verified() {
    return verified;
  }

  public Tag tag() {
    return tag;
  }

  /** The address of the host with this number, if the plan has an endpoint where it is. */
  public Optional<WireAddress> addressAt(ConnectPoint location, int host) {
    OptionalInt endpoint = fabric.endpointFor(location);
    return endpoint.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new WireAddress(tag.generation(), verified.address(endpoint.getAsInt()), host));
  }

  /** Whether the plan takes packets from one host's port to another's. */
  public boolean connects(ConnectPoint from, ConnectPoint to) {
    OptionalInt source = fabric.endpointFor(from);
    OptionalInt target = fabric.endpointFor(to);
    return source.isPresent()
        && target.isPresent()
        && reachability.from(source.getAsInt()).test(target.getAsInt());
  }

  /** The rules and groups for packets that carry this version. Hosts add nothing to them. */
  public InstalledRules transitRules(DeviceId device) {
    return transitRules.computeIfAbsent(device, id -> compile(fabric.node(id).orElseThrow()));
  }

  private InstalledRules compile(int node) {
    ClassCompiler classes = classes(node);
    PlanGroups groups = new PlanGroups(verified, node, tag.version());
    IntervalTable table = verified.plan().routes().table(node);
    Selector version = Pipeline.ofVersion(tag.version());
    List<FlowRule> rules = new ArrayList<>();
    for (PrefixRule prefix : verified.prefixRules(node)) {
      int priority = Pipeline.NORMAL + prefix.length();
      Treatment treatment =
          prefix.action() == PrefixRule.DROP
              ? Treatment.DROP
              : prefix
                  .ports(table)
                  .filter(ports -> !classes.leadsToHost(ports))
                  .map(ports -> forward(ports, groups, classes.metadata(ports)))
                  .orElse(Treatment.of().thenTable(Pipeline.DELIVER));
      rules.add(new FlowRule(Pipeline.ROUTE, priority, matching(prefix), treatment));
    }
    if (hasClasses()) {
      rules.addAll(classes.rules(tag.version(), groups));
    }
    if (hasBackups()) {
      rules.addAll(
          new BackupCompiler(verified, node, tag.version(), classes, groups)
              .rules(endpoints, this::matching));
    }
    // A packet for a label in use whose host has no rule here: it has just come, or just gone.
    for (int endpoint : fabric.endpointsAt(node)) {
      long address = bits(verified.address(endpoint));
      Selector here = version.with(ETH_DST, address, MARK_MASK | ENDPOINT_MASK);
      rules.add(new FlowRule(Pipeline.DELIVER, Pipeline.NORMAL, here, Pipeline.TO_CONTROLLER));
    }
    return new InstalledRules(rules, groups.all());
  }

  private Selector matching(PrefixRule prefix) {
    long mask = MARK_MASK | WireAddress.endpointMask(prefix.mask(), verified.addressBits());
    return Pipeline.ofVersion(tag.version()).with(ETH_DST, bits(prefix.value()), mask);
  }

  private Treatment forward(PortSet ports, PlanGroups groups, long metadata) {
    if (hasBackups()) {
      return Treatment.of().writingMetadata(metadata).thenTable(Pipeline.CLASS);
    }
    Action out = groups.sendTo(ports);
    return hasClasses()
        ? Treatment.of().deferring(out).writingMetadata(metadata).thenTable(Pipeline.CLASS)
        : Treatment.of(out);
  }

  /** The rules that put a switch's new packets under this plan. */
  public List<FlowRule> stampRules(DeviceId device) {
    int node = fabric.node(device).orElseThrow();
    if (fabric.endpointsAt(node).isEmpty()) {
      return List.of();
    }
    List<FlowRule> rules = new ArrayList<>();
    long ours = MARK_MASK | GENERATION_MASK;
    ClassCompiler classes = classes(node);
    int usual = classes.usualStamp();
    rules.add(stamp(0, Selector.ALL.with(ETH_DST, bits(0), ours), List.of(), usual));
    for (int endpoint : endpoints) {
      int first = classes.stampFor(endpoint).orElse(usual);
      if (first != usual) {
        long address = bits(verified.address(endpoint));
        Selector towards = Selector.ALL.with(ETH_DST, address, ours | ENDPOINT_MASK);
        rules.add(stamp(1, towards, List.of(), first));
      }
    }
    return rules;
  }

  /** Stamps packets for some other address of a host, such as an old one, and readdresses them. */
  public Optional<FlowRule> alias(DeviceId device, MacAddress other, ConnectPoint to, int host) {
    int node = fabric.node(device).orElseThrow();
    if (fabric.endpointsAt(node).isEmpty()) {
      return Optional.empty();
    }
    return addressAt(to, host)
        .map(
            address ->
                stamp(
                    2,
                    Selector.ALL.with(ETH_DST, other.value()),
                    List.of(new Action.SetField(ETH_DST, address.mac().value())),
                    classes(node)
                        .stampFor(fabric.endpointFor(to).orElseThrow())
                        .orElseGet(classes(node)::usualStamp)));
  }

  private FlowRule stamp(int layer, Selector selector, List<Action> before, int first) {
    List<Action> actions = new ArrayList<>(before);
    actions.add(new Action.PushVlan());
    actions.add(new Action.SetField(VLAN_VID, VLAN_PRESENT | tag.version()));
    actions.add(new Action.SetField(VLAN_PCP, first));
    Treatment treatment = Treatment.of(actions).thenTable(Pipeline.ROUTE);
    return new FlowRule(Pipeline.STAMP, Pipeline.NORMAL + layer, selector, treatment);
  }

  private ClassCompiler classes(int node) {
    return new ClassCompiler(verified, endpoints, node);
  }

  private boolean hasClasses() {
    return verified.plan().laneCount() > 1 || verified.plan().tagCount() > 1;
  }

  private boolean hasBackups() {
    return verified.plan().backups().stageCount() > 0;
  }

  private long bits(int endpoint) {
    return new WireAddress(tag.generation(), endpoint, 0).mac().value();
  }
}
