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
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.plan.Forwarder;
import frond.plan.IntervalTable;
import frond.plan.PortSet;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The tags and lanes of one switch as OpenFlow rules. A packet's tag is its VLAN priority, and its
 * lane is its queue. The rules lie in three layers: the usual change for each tag, the exceptions
 * by port out, and their exceptions by port in. The port out comes as metadata.
 *
 * <p>A set of ports counts as one port out. Where its ports mark a packet differently, the rule
 * sends it to a group whose buckets do the marking.
 */
final class ClassCompiler {
  /** A port or a set that leads to other switches, with one label that goes that way. */
  private record Way(PortSet ports, int label) {}

  /** The metadata of sets lies above that of ports. */
  private static final long FIRST_SET = 1L << Integer.SIZE;

  private final Fabric fabric;
  private final Topology topology;
  private final Forwarder plan;
  private final IntervalTable table;
  private final int tags;
  private final int stages;
  private final IntUnaryOperator labelOf;
  private final int[] endpoints;
  private final boolean firstTagVaries;
  private final int node;

  ClassCompiler(VerifiedPlan verified, int[] endpoints, int node) {
    fabric = verified.fabric();
    topology = fabric.topology();
    plan = new Forwarder(verified.plan());
    tags = verified.plan().classes().tagCount();
    stages = verified.plan().backups().stageCount();
    firstTagVaries = verified.plan().classes().firstTagVaries();
    labelOf = verified.plan().routes()::label;
    this.endpoints = endpoints;
    this.node = node;
    table = verified.plan().routes().table(node);
  }

  /** The tag that new packets get here, unless {@link #stampFor} their destination is another. */
  int usualStamp() {
    int source = fabric.endpointsAt(node).get(0);
    return IntStream.of(endpoints)
        .flatMap(target -> tagFrom(source, target).stream())
        .findFirst()
        .orElse(0);
  }

  /** The tag that new packets for an endpoint get here; empty if the usual one serves. */
  OptionalInt stampFor(int target) {
    return firstTagVaries ? tagFrom(fabric.endpointsAt(node).get(0), target) : OptionalInt.empty();
  }

  /**
   * The tag with which the switch has a packet from one of its endpoints; empty if it never does.
   */
  private OptionalInt tagFrom(int source, int target) {
    int label = labelOf.applyAsInt(target);
    int first = plan.firstTag(source, label);
    if (source == node) {
      return OptionalInt.of(first);
    }
    return source != target && plan.ask(source, Forwarder.SOURCE, label, first) > 0
        ? OptionalInt.of(plan.tag(0))
        : OptionalInt.empty();
  }

  /** How the route table names a port or a set to this one. */
  long metadata(PortSet ports) {
    return ports.size() == 1
        ? fabric.port(node, ports.port(0)).value()
        : FIRST_SET + table.groups().indexOf(ports);
  }

  boolean leadsToHost(PortSet ports) {
    return ports.ports().anyMatch(port -> topology.isHost(topology.neighbour(node, port)));
  }

  List<FlowRule> rules(int version, PlanGroups groups) {
    List<Way> ways = ways();
    List<Map<Integer, Integer>> meant =
        IntStream.range(0, topology.degree(node)).mapToObj(this::meantByStamps).toList();
    List<FlowRule> rules = new ArrayList<>();
    for (int tag = 0; tag < tags && !ways.isEmpty(); tag++) {
      Selector ofTag = Pipeline.ofVersion(version).with(VLAN_PCP, tag);
      Treatment usual = onward(usualMarking(ways, tag).from(tag));
      rules.add(rule(0, ofTag, usual));
      for (Way way : ways) {
        Selector towards = ofTag.with(METADATA, metadata(way.ports()));
        // Any port may have a host on it, so a source's packets are those that name no port in.
        Treatment ofSource =
            treatment(way, markings(Forwarder.SOURCE, way, tag), tag, groups).orElse(usual);
        if (!ofSource.equals(usual)) {
          rules.add(rule(1, towards, ofSource));
        }
        for (int in = 0; in < topology.degree(node); in++) {
          if (!way.ports().contains(in)) {
            Map<Integer, Marking> markings =
                markings(in, way, meant.get(in).getOrDefault(tag, tag));
            Treatment next = treatment(way, markings, tag, groups).orElse(ofSource);
            if (!next.equals(ofSource)) {
              rules.add(rule(2, towards.with(IN_PORT, fabric.port(node, in).value()), next));
            }
          }
        }
      }
    }
    for (int tag = tags; tag < tags + stages; tag++) {
      rules.add(rule(0, Pipeline.ofVersion(version).with(VLAN_PCP, tag), onward(List.of())));
    }
    return rules;
  }

  /** Where there are backups, later tables send the packet out, and mark a diverted one. */
  private Treatment onward(List<Action> marking) {
    return stages == 0 ? Treatment.of(marking) : Treatment.of(marking).thenTable(Pipeline.BACKUP);
  }

  private List<Way> ways() {
    Map<Integer, Way> byHop = new TreeMap<>();
    for (int endpoint : endpoints) {
      int label = labelOf.applyAsInt(endpoint);
      int hop = endpoint == node ? IntervalTable.NO_PORT : table.lookup(label);
      if (hop != IntervalTable.NO_PORT) {
        byHop.computeIfAbsent(
            hop,
            first ->
                new Way(IntervalTable.isGroup(hop) ? table.group(hop) : PortSet.of(hop), label));
      }
    }
    return byHop.values().stream().filter(way -> !leadsToHost(way.ports())).toList();
  }

  /** By port out. A port that the plan bars to such a packet is left out. */
  private Map<Integer, Marking> markings(int in, Way way, int tag) {
    Map<Integer, Marking> markings = new TreeMap<>();
    int choices = plan.ask(node, in, way.label(), tag);
    for (int choice = 0; choice < choices; choice++) {
      markings.put(plan.port(choice), new Marking(plan.tag(choice), plan.lane(choice)));
    }
    return markings;
  }

  /** Empty if every port is barred: the plan delivers, so there is no such packet. */
  private Optional<Treatment> treatment(
      Way way, Map<Integer, Marking> markings, int tag, PlanGroups groups) {
    Set<Marking> different = new HashSet<>(markings.values());
    if (different.isEmpty() || (different.size() == 1 && markings.size() == way.ports().size())) {
      return different.stream().findAny().map(marking -> onward(marking.from(tag)));
    }
    Action marked =
        groups.sendTo(
            way.ports(),
            port -> Optional.ofNullable(markings.get(port)).map(marking -> marking.from(tag)));
    return Optional.of(Treatment.of().deferring(marked));
  }

  private Marking usualMarking(List<Way> ways, int tag) {
    Map<Marking, Long> votes =
        ways.stream()
            .flatMap(way -> markings(Forwarder.SOURCE, way, tag).values().stream())
            .collect(groupingBy(marking -> marking, LinkedHashMap::new, counting()));
    return votes.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(new Marking(tag, 0));
  }

  /**
   * All of a switch's hosts get the same stamps, though a plan may start them with different tags.
   * This gives the plan's tag for each stamp, if a host is at the port.
   */
  private Map<Integer, Integer> meantByStamps(int in) {
    int host = topology.neighbour(node, in);
    if (!topology.isHost(host)) {
      return Map.of();
    }
    int usual = usualStamp();
    Map<Integer, Integer> meant = new HashMap<>();
    for (int at = 0; at < endpoints.length && (firstTagVaries || meant.isEmpty()); at++) {
      OptionalInt tag = isHere(endpoints[at]) ? OptionalInt.empty() : tagFrom(host, endpoints[at]);
      int stamp = stampFor(endpoints[at]).orElse(usual);
      if (tag.isPresent()
          && meant.computeIfAbsent(stamp, first -> tag.getAsInt()) != tag.getAsInt()) {
        throw BadInputException.in(
            topology.name(),
            "the hosts of %s start with tags that one stamp cannot tell apart"
                .formatted(topology.nodeName(node)));
      }
    }
    return meant;
  }

  private boolean isHere(int host) {
    return topology.degree(host) > 0 && topology.neighbour(host, 0) == node;
  }

  private static FlowRule rule(int layer, Selector selector, Treatment treatment) {
    return new FlowRule(Pipeline.CLASS, Pipeline.NORMAL + layer, selector, treatment);
  }
}
