package frond.emulator.failure;

import frond.emulator.engine.Forwarding;
import frond.emulator.engine.Packet;
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import java.util.BitSet;
import java.util.function.IntPredicate;

/** Forwards on the whole network by a plan for what is left of it, whose ports have moved down. */
final class Detour implements Forwarding {
  private final Topology whole;
  private final Plan plan;
  private final int[] portLeft; // by channel of the whole network
  private final int[] portInWhole; // by channel of what is left
  private final Reachability reachability;
  private final IntPredicate[] reaches; // by destination, once asked

  Detour(Topology whole, BitSet downLinks, Plan plan) {
    this.whole = whole;
    this.plan = plan;
    portLeft = new int[whole.channelCount()];
    portInWhole = new int[plan.topology().channelCount()];
    reachability = new Reachability(plan.topology());
    reaches = new IntPredicate[whole.nodeCount()];
    for (int node = 0; node < whole.nodeCount(); node++) {
      int left = 0;
      for (int port = 0; port < whole.degree(node); port++) {
        int channel = whole.channel(node, port);
        if (!downLinks.get(whole.linkOf(channel))) {
          portInWhole[plan.topology().channel(node, left)] = port;
          portLeft[channel] = left++;
        }
      }
    }
  }

  ClassRule classes() {
    return plan.classes();
  }

  @Override
  public void admit(Packet packet) {
    int tag = plan.classes().firstTag(packet.source(), plan.routes().label(packet.destination()));
    packet.setNext(tag, tag);
  }

  @Override
  public int portOut(int node, int portIn, Packet packet) {
    int destination = packet.destination();
    if (node == destination) {
      return DELIVER;
    }
    if (reaches[destination] == null) {
      reaches[destination] = reachability.towards(destination);
    }
    // An interval may span a label that has been cut off, so the table alone cannot tell.
    int port = plan.routes().port(node, destination);
    if (port == IntervalTable.NO_PORT || !reaches[destination].test(node)) {
      return NO_ROUTE;
    }
    int cameBy = portIn == Forwarder.SOURCE ? portIn : portLeft[whole.channel(node, portIn)];

    int tag = plan.classes().nextTag(node, cameBy, port, packet.tag());
    packet.setNext(tag, tag);
    return portInWhole[plan.topology().channel(node, port)];
  }
}
