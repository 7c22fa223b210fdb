package frond.controller.app.testing;

import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.app.testing.Dataplane.Hop;
import frond.openflow.fabric.Fabric;
import frond.openflow.net.Host;
import frond.plan.Trace;
import java.util.ArrayList;
import java.util.List;

/** What a plan says of a packet, in the data plane's terms. */
public final class Expected {
  private Expected() {}

  public static List<Hop> hops(VerifiedPlan plan, Host from, Host to) {
    Fabric fabric = plan.fabric();
    Trace trace =
        Trace.of(
            plan.plan(),
            fabric.endpointFor(from.location()).orElseThrow(),
            fabric.endpointFor(to.location()).orElseThrow());
    List<Hop> hops = new ArrayList<>();
    for (int at = 0; at < trace.channels().size(); at++) {
      int next = trace.classes().get(at + 1);
      fabric.link(trace.channels().get(at)).ifPresent(link -> hops.add(new Hop(link, next, next)));
    }
    return hops;
  }
}
