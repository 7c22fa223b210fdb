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
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * One switch's class rule as OpenFlow rules, in three layers: the usual next class for each class,
 * the exceptions by port out, and their exceptions by port in. The port out comes as metadata.
 */
final class ClassCompiler {
  private final Fabric fabric;
  private final Topology topology;
  private final ClassRule rule;
  private final int node;

  ClassCompiler(VerifiedPlan plan, int node) {
    fabric = plan.fabric();
    topology = fabric.topology();
    rule = plan.plan().classes();
    this.node = node;
  }

  /** The class that a new packet is stamped with here, given the one that it has at its source. */
  int stamped(int first) {
    int source = fabric.endpointsAt(node).get(0);
    return source == node ? first : rule.nextTag(source, Forwarder.SOURCE, 0, first);
  }

  List<FlowRule> rules(int version) {
    int[] outs =
        IntStream.range(0, topology.degree(node))
            .filter(port -> !topology.isHost(topology.neighbour(node, port)))
            .toArray();
    List<FlowRule> rules = new ArrayList<>();
    for (int current = 0; current < rule.count() && outs.length > 0; current++) {
      Selector ofClass = Pipeline.ofVersion(version).with(VLAN_PCP, current);
      int usual = usualNext(outs, current);
      rules.add(rule(0, ofClass, current, usual));
      for (int out : outs) {
        Selector towards = ofClass.with(METADATA, fabric.port(node, out).value());
        // Any port may have a host on it, so a source's packets are those that name no port in.
        int ofSource = rule.nextTag(node, Forwarder.SOURCE, out, current);
        if (ofSource != usual) {
          rules.add(rule(1, towards, current, ofSource));
        }
        for (int in = 0; in < topology.degree(node); in++) {
          int next = rule.nextTag(node, in, out, meant(in, current));
          if (in != out && next != ofSource) {
            rules.add(rule(2, towards.with(IN_PORT, fabric.port(node, in).value()), current, next));
          }
        }
      }
    }
    return rules;
  }

  private int usualNext(int[] outs, int current) {
    Map<Integer, Long> votes =
        IntStream.of(outs)
            .mapToObj(out -> rule.nextTag(node, Forwarder.SOURCE, out, current))
            .collect(groupingBy(next -> next, TreeMap::new, counting()));
    return Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  /** All of a switch's hosts get one stamp, though a plan may start them in different classes. */
  private int meant(int in, int current) {
    int from = topology.neighbour(node, in);
    boolean justStamped = topology.isHost(from) && current == stamped(0);
    return justStamped ? rule.nextTag(from, Forwarder.SOURCE, 0, 0) : current;
  }

  private static FlowRule rule(int layer, Selector selector, int current, int next) {
    Action queue = new Action.SetQueue(next);
    Treatment treatment =
        next == current
            ? Treatment.of(queue)
            : Treatment.of(new Action.SetField(VLAN_PCP, next), queue);
    return new FlowRule(Pipeline.CLASS, Pipeline.NORMAL + layer, selector, treatment);
  }
}
