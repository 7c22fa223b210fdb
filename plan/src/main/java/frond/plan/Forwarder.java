package frond.plan;

import frond.topologies.model.Topology;
import java.util.stream.IntStream;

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

  private static final int PORT = 0;
  private static final int TAG = 1;
  private static final int LANE = 2;
  private static final int WEIGHT = 3;
  private static final int FIELDS = 4;

  private final Routes routes;
  private final Topology topology;
  private final ClassRule rule;
  private final HopLookup tables;
  private final boolean allCarry; // known to have no channel that is down or closed

  private int size;
  private int[] answer = new int[FIELDS]; // choice after choice

  public Forwarder(Plan plan) {
    this(plan, HopLookup.plain(plan.routes()), /* allCarry= */ false);
  }

  /** Gives the same answers sooner, after laying out all of the plan's tables anew. */
  public static Forwarder forManyPackets(Plan plan) {
    Topology topology = plan.topology();
    boolean allCarry = IntStream.range(0, topology.channelCount()).allMatch(topology::carries);
    return new Forwarder(plan, HopLookup.cached(plan.routes()), allCarry);
  }

  private Forwarder(Plan plan, HopLookup tables, boolean allCarry) {
    this.allCarry = allCarry;
    this.tables = tables;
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
    int hop = tables.hop(node, label);
    size = 0;
    if (hop >= 0) {
      offer(node, portIn, hop, 1, tag);
    } else if (IntervalTable.isGroup(hop)) {
      PortSet group = routes.table(node).group(hop);
      makeRoom(group.size());
      for (int at = 0; at < group.size(); at++) {
        offer(node, portIn, group.port(at), group.weight(at), tag);
      }
    }
    return size;
  }

  private void offer(int node, int portIn, int port, int weight, int tag) {
    if (allCarry || topology.carries(topology.channel(node, port))) {
      int next = rule.nextTag(node, portIn, port, tag);
      int lane = rule.lane(node, portIn, port, next);
      int at = FIELDS * size;
      answer[at + WEIGHT] = weight;
      answer[at + LANE] = lane;
      answer[at + TAG] = next;
      answer[at + PORT] = port;
      size += lane == ClassRule.NO_LANE ? 0 : 1;
    }
  }

  /** A guess at a packet's port from the table alone, for reading ahead; below 0 without one. */
  public int likelyPort(int node, int label) {
    return tables.hop(node, label);
  }

  private void makeRoom(int choices) {
    if (FIELDS * choices > answer.length) {
      answer = new int[FIELDS * choices];
    }
  }

  /** The port out of a choice of the last answer. Choices count from 0, in order of port. */
  public int port(int choice) {
    return answer[FIELDS * choice + PORT];
  }

  /** A choice's share of the traffic is its weight over {@link #totalWeight}. */
  public int weight(int choice) {
    return answer[FIELDS * choice + WEIGHT];
  }

  public long totalWeight() {
    long total = 0;
    for (int choice = 0; choice < size; choice++) {
      total += weight(choice);
    }
    return total;
  }

  public int tag(int choice) {
    return answer[FIELDS * choice + TAG];
  }

  public int lane(int choice) {
    return answer[FIELDS * choice + LANE];
  }
}
