package frond.plan;

import frond.topologies.model.Topology;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Asks a plan its one question: <em>a packet with this label and this tag came in by this port, and
 * these links are down; where may it go?</em>
 *
 * <p>The answer is a list of choices, each a port, the tag that the packet takes on, and the lane
 * that it needs at the far end. A <em>tag</em> travels with the packet and is all that later nodes
 * know of its past. A <em>lane</em> is a class of buffers. The links that are down are those of the
 * plan's topology: see {@link Plan#withLinksDown}, and {@link #watch}. {@link Backups} says what is
 * offered in place of a port that is down.
 *
 * <p>An answer stands until the next question, so asking allocates nothing, and an instance is for
 * one thread.
 *
 * <p>A report stands alone, so the page's {@code model/forwarder.js} gives the same answers, and a
 * change here needs one there. {@code RoutesPageIT} compares the two.
 */
public final class Forwarder {
  /** All that the question asks of a packet, its label apart. */
  public record State(int node, int portIn, int tag) {
    /** That of a packet which has crossed a channel with this tag. */
    public static State after(Topology topology, int channel, int tag) {
      return new State(topology.head(channel), topology.portIn(channel), tag);
    }
  }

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
  private final Backups backups;
  private final int firstDivertedTag;

  private boolean allCarry; // known to have no channel that is down or closed
  private IntPredicate failed = channel -> false;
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
    backups = plan.backups();
    firstDivertedTag = backups.stageCount() == 0 ? Integer.MAX_VALUE : rule.tagCount();
  }

  /** From now on, the channels that are accepted when a question is asked are down as well. */
  public void watch(IntPredicate failedChannels) {
    failed = failedChannels;
    allCarry = false;
  }

  /** Whether a packet with this tag has taken a backup. */
  public boolean isDiverted(int tag) {
    return tag >= firstDivertedTag;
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
    if (isDiverted(tag)) {
      int main = routes.table(node).firstPort(hop);
      int port = main == portIn ? backups.table(node).lookup(label) : main;
      offerDiverted(node, portIn, port, tag - firstDivertedTag);
    } else if (hop >= 0) {
      if (isUp(node, hop)) {
        offer(node, portIn, hop, 1, tag);
      } else {
        offerDiverted(node, SOURCE, backups.table(node).lookup(label), 0);
      }
    } else if (IntervalTable.isGroup(hop)) {
      PortSet group = routes.table(node).group(hop);
      makeRoom(group.size());
      for (int at = 0; at < group.size(); at++) {
        if (isUp(node, group.port(at))) {
          offer(node, portIn, group.port(at), group.weight(at), tag);
        }
      }
    }
    return size;
  }

  public int ask(State state, int label) {
    return ask(state.node(), state.portIn(), label, state.tag());
  }

  private boolean isUp(int node, int port) {
    return allCarry
        || (topology.carries(topology.channel(node, port))
            && !failed.test(topology.channel(node, port)));
  }

  private void offer(int node, int portIn, int port, int weight, int tag) {
    int next = rule.nextTag(node, portIn, port, tag);
    add(port, weight, next, rule.lane(node, portIn, port, next));
  }

  private void offerDiverted(int node, int portIn, int port, int stage) {
    if (port != IntervalTable.NO_PORT && isUp(node, port)) {
      int next = backups.stages().nextTag(node, portIn, port, stage);
      add(port, 1, firstDivertedTag + next, backups.lanes().get(next));
    }
  }

  private void add(int port, int weight, int tag, int lane) {
    int at = FIELDS * size;
    answer[at + WEIGHT] = weight;
    answer[at + LANE] = lane;
    answer[at + TAG] = tag;
    answer[at + PORT] = port;
    size += lane == ClassRule.NO_LANE ? 0 : 1;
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

  /** How many choices the last answer has. */
  public int choices() {
    return size;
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
