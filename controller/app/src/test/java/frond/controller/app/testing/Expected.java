package frond.controller.app.testing;

import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.app.testing.Dataplane.Hop;
import frond.openflow.fabric.Fabric;
import frond.openflow.net.Host;
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.Trace;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.List;

/** What a plan says of a packet, in the data plane's terms. */
public final class Expected {
  private Expected() {}

  /** The hops of each path that it may take. */
  public static List<List<Hop>> paths(VerifiedPlan plan, Host from, Host to) {
    Fabric fabric = plan.fabric();
    return Trace.every(
            plan.plan(),
            fabric.endpointFor(from.location()).orElseThrow(),
            fabric.endpointFor(to.location()).orElseThrow())
        .map(trace -> hops(plan, trace, to))
        .toList();
  }

  private static List<Hop> hops(VerifiedPlan plan, Trace trace, Host to) {
    Fabric fabric = plan.fabric();
    List<Hop> hops = new ArrayList<>();
    Topology topology = fabric.topology();
    ClassRule rule = plan.plan().classes();
    int label = plan.plan().routes().label(fabric.endpointFor(to.location()).orElseThrow());
    int tag = rule.firstTag(trace.path().get(0), label);
    int in = Forwarder.SOURCE;
    for (int at = 0; at < trace.channels().size(); at++) {
      int channel = trace.channels().get(at);
      tag = rule.nextTag(topology.tail(channel), in, topology.portOut(channel), tag);
      in = topology.portIn(channel);
      if (fabric.link(channel).isPresent()) {
        hops.add(new Hop(fabric.link(channel).get(), tag, trace.classes().get(at + 1)));
      }
    }
    return hops;
  }
}
