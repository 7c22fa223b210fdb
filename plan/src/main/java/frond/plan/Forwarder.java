package frond.plan;

import frond.topologies.model.Topology;

/**
 * Asks a plan its one question: <em>a packet with this label and this tag came in by this port, and
 * these links are down; where may it go?</em>
 *
 * <p>The answer is a list of choices, each a port, the tag that the packet takes on, and the lane
 * that it needs at the far end. A <em>tag</em> travels with the packet and is all that later nodes
 * know of its past. A <em>lane</em> is a class of buffers. The links that are down are those of the
 * plan's topology: see {@link Plan#withLinksDown}.
 *
 * <p>An answer stands until the next question, so asking allocates nothing, and an instance is for
 * one thread.
 */
public final class Forwarder {
  /** The port in of a packet at its source. */
  public static final int SOURCE = -1;

  private final Routes routes;
  private final Topology topology;
  private final ClassRule rule;

  private int size;
  private int[] ports = new int[1];
  private int[] weights = new int[1];
  private int[] tags = new int[1];
  private int[] lanes = new int[1];

  public Forwarder(Plan plan) {
    routes = plan.routes();
    topology = plan.topology();
    rule = plan.classes();
  }

  /** The tag of a new packet. */
  public int firstTag(int source, int label) {
    return rule.firstTag(source, label);
  }

  /** The lane in which a new packet with this tag waits, where its source has a pool for it. */
  public int firstLane(int source, int tag) {
    return rule.firstLane(source, tag);
  }

  /**
   * Asks for a packet that has not yet arrived, at its source or at a switch.
   *
   * @param portIn {@link #SOURCE} at the packet's source
   * @return the number of choices; with none, the packet is dropped
   */
  public int ask(int node, int portIn, int label, int tag) {
    IntervalTable table = routes.table(node);
    int hop = table.lookup(label);
    size = 0;
    if (hop >= 0) {
      offer(node, portIn, hop, 1, tag);
    } else if (IntervalTable.isGroup(hop)) {
      PortSet group = table.group(hop);
      makeRoom(group.size());
      for (int at = 0; at < group.size(); at++) {
        offer(node, portIn, group.port(at), group.weight(at), tag);
      }
    }
    return size;
  }

  private void offer(int node, int portIn, int port, int weight, int tag) {
    if (topology.carries(topology.channel(node, port))) {
      ports[size] = port;
      weights[size] = weight;
      tags[size] = rule.nextTag(node, portIn, port, tag);
      lanes[size] = rule.lane(node, portIn, port, tags[size]);
      size += lanes[size] == ClassRule.NO_LANE ? 0 : 1;
    }
  }

  private void makeRoom(int choices) {
    if (choices > ports.length) {
      ports = new int[choices];
      weights = new int[choices];
      tags = new int[choices];
      lanes = new int[choices];
    }
  }

  /** The port out of a choice of the last answer. Choices count from 0, in order of port. */
  public int port(int choice) {
    return ports[choice];
  }

  /** A choice's share of the traffic is its weight over {@link #totalWeight}. */
  public int weight(int choice) {
    return weights[choice];
  }

  public long totalWeight() {
    long total = 0;
    for (int choice = 0; choice < size; choice++) {
      total += weights[choice];
    }
    return total;
  }

  public int tag(int choice) {
    return tags[choice];
  }

  public int lane(int choice) {
    return lanes[choice];
  }
}
