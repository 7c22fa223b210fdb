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
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The tags and lanes of one switch as OpenFlow rules. A packet's tag is its VLAN priority, and its
 * lane is its queue. The rules lie in three layers: the usual change for each tag, the exceptions
 * by port out, and their exceptions by port in. The port out comes as metadata.
 */
final class ClassCompiler {
  /** What a packet leaves with. */
  private record Marking(int tag, int lane) {}

  private final Fabric fabric;
  private final Topology topology;
  private final Forwarder plan;
  private final int tags;
  private final IntUnaryOperator labelOf;
  private final int[] endpoints;
  private final boolean firstTagVaries;
  private final int node;

  ClassCompiler(VerifiedPlan verified, int[] endpoints, int node) {
    fabric = verified.fabric();
    topology = fabric.topology();
    plan = new Forwarder(verified.plan());
    tags = verified.plan().classes().tagCount();
    firstTagVaries = verified.plan().classes().firstTagVaries();
    labelOf = verified.plan().routes()::label;
    this.endpoints = endpoints;
    this.node = node;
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

  List<FlowRule> rules(int version) {
    Map<Integer, Integer> outs = labelsByPortOut();
    List<Map<Integer, Integer>> meant =
        IntStream.range(0, topology.degree(node)).mapToObj(this::meantByStamps).toList();
    List<FlowRule> rules = new ArrayList<>();
    for (int tag = 0; tag < tags && !outs.isEmpty(); tag++) {
      Selector ofTag = Pipeline.ofVersion(version).with(VLAN_PCP, tag);
      Marking usual = usualMarking(outs, tag);
      rules.add(rule(0, ofTag, tag, usual));
      for (Map.Entry<Integer, Integer> out : outs.entrySet()) {
        Selector towards = ofTag.with(METADATA, fabric.port(node, out.getKey()).value());
        // Any port may have a host on it, so a source's packets are those that name no port in.
        Marking ofSource = marking(Forwarder.SOURCE, out, tag);
        if (!ofSource.equals(usual)) {
          rules.add(rule(1, towards, tag, ofSource));
        }
        for (int in = 0; in < topology.degree(node); in++) {
          Marking next = marking(in, out, meant.get(in).getOrDefault(tag, tag));
          if (in != out.getKey() && !next.equals(ofSource)) {
            rules.add(rule(2, towards.with(IN_PORT, fabric.port(node, in).value()), tag, next));
          }
        }
      }
    }
    return rules;
  }

  /** The ports to other switches that packets leave by, each with one label that goes that way. */
  private Map<Integer, Integer> labelsByPortOut() {
    Map<Integer, Integer> outs = new TreeMap<>();
    for (int at = 0; at < endpoints.length && outs.size() < topology.degree(node); at++) {
      int label = labelOf.applyAsInt(endpoints[at]);
      int choices = endpoints[at] == node ? 0 : plan.ask(node, Forwarder.SOURCE, label, 0);
      for (int choice = 0; choice < choices; choice++) {
        outs.putIfAbsent(plan.port(choice), label);
      }
    }
    outs.keySet().removeIf(port -> topology.isHost(topology.neighbour(node, port)));
    return outs;
  }

  private Marking marking(int in, Map.Entry<Integer, Integer> out, int tag) {
    int choices = plan.ask(node, in, out.getValue(), tag);
    for (int choice = 0; choice < choices; choice++) {
      if (plan.port(choice) == out.getKey()) {
        return new Marking(plan.tag(choice), plan.lane(choice));
      }
    }
    throw new IllegalStateException("the port out depends on more than the label");
  }

  private Marking usualMarking(Map<Integer, Integer> outs, int tag) {
    Map<Marking, Long> votes =
        outs.entrySet().stream()
            .map(out -> marking(Forwarder.SOURCE, out, tag))
            .collect(groupingBy(marking -> marking, LinkedHashMap::new, counting()));
    return Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey();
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

  private static FlowRule rule(int layer, Selector selector, int tag, Marking next) {
    Action queue = new Action.SetQueue(next.lane());
    Treatment treatment =
        next.tag() == tag
            ? Treatment.of(queue)
            : Treatment.of(new Action.SetField(VLAN_PCP, next.tag()), queue);
    return new FlowRule(Pipeline.CLASS, Pipeline.NORMAL + layer, selector, treatment);
  }
}
