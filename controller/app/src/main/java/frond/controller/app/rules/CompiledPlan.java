package frond.controller.app.rules;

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
import frond.openflow.net.Host;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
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

/** A plan as rules for its switches, under one version: the VLAN id of its packets in transit. */
public final class CompiledPlan {
  public static final int FIRST_VERSION = 1;
  public static final int LAST_VERSION = 4094;

  private static final long ENDPOINT_MASK = WireAddress.endpointMask(0, 0);

  private final VerifiedPlan verified;
  private final Fabric fabric;
  private final int version;
  private final Reachability reachability;
  private final Map<DeviceId, InstalledRules> transitRules = new HashMap<>();
  private final Map<Integer, ClassCompiler> classes = new HashMap<>(); // by node
  private final int[] endpoints;

  public CompiledPlan(VerifiedPlan verified, int version) {
    this.verified = verified;
    this.version = version;
    fabric = verified.fabric();
    endpoints = fabric.topology().endpoints();
    reachability = new Reachability(fabric.topology());
  }

  public VerifiedPlan verified() {
    return verified;
  }

  public int version() {
    return version;
  }

  /** The address of the host with this number, if the plan has an endpoint where it is. */
  public Optional<WireAddress> addressAt(ConnectPoint location, int host) {
    OptionalInt endpoint = fabric.endpointFor(location);
    return endpoint.isEmpty()
        ? Optional.empty()
        : Optional.of(new WireAddress(verified.address(endpoint.getAsInt()), host));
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
    PlanGroups groups = new PlanGroups(verified, node, version);
    IntervalTable table = verified.plan().routes().table(node);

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
      rules.addAll(classes.rules(version, groups));
    }
    if (hasBackups()) {
      rules.addAll(
          new BackupCompiler(verified, node, version, classes, groups)
              .rules(endpoints, this::matching));
    }
    // A packet for a label in use whose host has no rule here: it has just come, or just gone.
    for (int endpoint : fabric.endpointsAt(node)) {
      long address = bits(verified.address(endpoint));
      Selector here = Pipeline.ofVersion(version).with(ETH_DST, address, MARK_MASK | ENDPOINT_MASK);
      rules.add(new FlowRule(Pipeline.DELIVER, Pipeline.NORMAL, here, Pipeline.TO_CONTROLLER));
    }
    rules.add(floodAlongTree(fabric.device(node)));
    return new InstalledRules(rules, groups.all());
  }

  /** A flood keeps its version, and so to one tree, however plans change while it is under way. */
  private FlowRule floodAlongTree(DeviceId device) {
    List<PortNumber> ports =
        verified.graph().treeLinks(device).stream().map(link -> link.src().port()).toList();
    return new FlowRule(
        Pipeline.ROUTE,
        Pipeline.FLOOD,
        Pipeline.ofVersion(version).with(VLAN_PCP, VerifiedPlan.FLOOD_CLASS),
        Pipeline.sending(new Action.SetQueue(VerifiedPlan.FLOOD_CLASS), ports)
            .thenTable(Pipeline.DELIVER));
  }

  private Selector matching(PrefixRule prefix) {
    long mask = MARK_MASK | WireAddress.endpointMask(prefix.mask(), verified.addressBits());
    return Pipeline.ofVersion(version).with(ETH_DST, bits(prefix.value()), mask);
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

  /** The ports of a switch that lead to others. */
  public List<PortNumber> linkPorts(DeviceId device) {
    return verified.graph().egressLinks(device).stream().map(link -> link.src().port()).toList();
  }

  /** Puts a switch's new broadcast and multicast on the tree. */
  public FlowRule stampMulticast() {
    return stamp(Pipeline.FLOOD, Pipeline.MULTICAST, List.of(), VerifiedPlan.FLOOD_CLASS);
  }

  /** The same for unicast to an address that no host is known to have. */
  public FlowRule stampUnknown(MacAddress destination) {
    return stamp(Pipeline.HOST, to(destination), List.of(), VerifiedPlan.FLOOD_CLASS);
  }

  /** Labels a switch's new packets for a host; empty if the plan does not take them there. */
  public Optional<FlowRule> stampFor(DeviceId device, Host target, int number) {
    if (!connects(new ConnectPoint(device, PortNumber.ANY), target.location())) {
      return Optional.empty();
    }
    ClassCompiler classes = classes(fabric.node(device).orElseThrow());
    int first =
        classes
            .stampFor(fabric.endpointFor(target.location()).orElseThrow())
            .orElseGet(classes::usualStamp);
    Action label =
        new Action.SetField(
            ETH_DST, addressAt(target.location(), number).orElseThrow().mac().value());
    return Optional.of(stamp(Pipeline.HOST, to(target.mac()), List.of(label), first));
  }

  private static Selector to(MacAddress destination) {
    return Selector.ALL.with(ETH_DST, destination.value());
  }

  /** Stamps the packets of hosts that write the label themselves, from static ARP entries. */
  List<FlowRule> stampLabelled(DeviceId device) {
    int node = fabric.node(device).orElseThrow();
    if (fabric.endpointsAt(node).isEmpty()) {
      return List.of();
    }
    List<FlowRule> rules = new ArrayList<>();
    ClassCompiler classes = classes(node);
    int usual = classes.usualStamp();
    rules.add(
        stamp(Pipeline.NORMAL, Selector.ALL.with(ETH_DST, bits(0), MARK_MASK), List.of(), usual));
    for (int endpoint : endpoints) {
      int first = classes.stampFor(endpoint).orElse(usual);
      if (first != usual) {
        long address = bits(verified.address(endpoint));
        Selector towards = Selector.ALL.with(ETH_DST, address, MARK_MASK | ENDPOINT_MASK);
        rules.add(stamp(Pipeline.NORMAL + 1, towards, List.of(), first));
      }
    }
    return rules;
  }

  private FlowRule stamp(int priority, Selector selector, List<Action> before, int first) {
    List<Action> actions = new ArrayList<>(before);
    actions.add(new Action.PushVlan());
    actions.add(new Action.SetField(VLAN_VID, VLAN_PRESENT | version));
    actions.add(new Action.SetField(VLAN_PCP, first));
    Treatment treatment = Treatment.of(actions).thenTable(Pipeline.ROUTE);
    return new FlowRule(Pipeline.STAMP, priority, selector, treatment);
  }

  private ClassCompiler classes(int node) {
    return classes.computeIfAbsent(node, first -> new ClassCompiler(verified, endpoints, node));
  }

  private boolean hasClasses() {
    return verified.plan().laneCount() > 1 || verified.plan().tagCount() > 1;
  }

  private boolean hasBackups() {
    return verified.plan().backups().stageCount() > 0;
  }

  private static long bits(int endpoint) {
    return new WireAddress(endpoint, 0).mac().value();
  }
}
