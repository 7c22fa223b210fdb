package frond.routing.classes;

import frond.plan.Forwarder;
import frond.plan.TableSweep;
import frond.routing.classes.Sample.Route;
import frond.routing.path.RouteDag;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's share of an {@link Assignment}. It carries the set of classes in use, as the bits of
 * a long, along every path from the sources to each destination.
 */
final class ClassSweep implements TableSweep.Reader {
  /** The classes in which some packets arrive, and whence one in the highest of them came. */
  private static class Packets {
    long classes;
    int source;
    int before; // the channel, or SOURCE

    final void join(long more, int moreSource, int moreBefore) {
      if (Long.numberOfLeadingZeros(more) < Long.numberOfLeadingZeros(classes)) {
        source = moreSource;
        before = moreBefore;
      }
      classes |= more;
    }
  }

  /** A channel's packets. Neighbouring labels mostly go alike, so it keeps its last answer. */
  private static final class Sender extends Packets {
    final int channel;
    final int head;
    final long ownClass; // of the packets that start with this channel, if any do
    int arcsAsked;
    long classesAsked;
    long classesAfter; // over all the next node's choices
    boolean choicesAgree;

    Sender(int channel, int head, long ownClass) {
      this.head = head;
      this.channel = channel;
      this.ownClass = ownClass;
    }
  }

  private final PoolOrders orders;
  private final PoolModel pools;
  private final Topology topology;
  private final Usage usage;
  private final RouteDag dag;
  private final @Nullable Sender[] senders; // by channel
  private final Packets[] forEveryChoice; // by node
  private final long orderedClasses;
  private final int examplesEach;
  private final List<Route> examples = new ArrayList<>();
  private int room; // for this destination's examples
  private long overflows;
  private long used = 1;

  ClassSweep(PoolOrders orders, Usage usage, RouteDag dag, int examplesEach) {
    this.orders = orders;
    this.usage = usage;
    this.dag = dag;
    this.examplesEach = examplesEach;
    pools = orders.pools();
    topology = pools.topology();
    senders = new Sender[topology.channelCount()];
    forEveryChoice = new Packets[topology.nodeCount()];
    Arrays.setAll(forEveryChoice, node -> new Packets());
    orderedClasses = -1L >>> (Long.SIZE - orders.count());
  }

  @Override
  public void read(int destination, int[] next) {
    dag.follow(destination, next);
    room = examplesEach;
    for (int rank = dag.size() - 1; rank > 0; rank--) {
      int node = dag.node(rank);
      Packets passing = forEveryChoice[node];
      for (int arc = dag.firstArc(node), end = dag.endArc(node); arc < end; arc++) {
        Sender sender = sender(dag.channel(arc));
        sender.join(passing.classes, passing.source, passing.before);
        sender.join(sender.ownClass, node, Forwarder.SOURCE);
        used |= sender.classes;
        if (sender.head != destination && sender.classes != 0) {
          passOn(sender, sender.head);
        }
        sender.classes = 0;
      }
      passing.classes = 0;
    }
  }

  private Sender sender(int channel) {
    Sender known = senders[channel];
    return known != null ? known : newSender(channel);
  }

  private Sender newSender(int channel) {
    int node = topology.tail(channel);
    long ownClass = 0;
    if (topology.isEndpoint(node)) {
      usage.add(Forwarder.SOURCE, channel, 1);
      ownClass = 1L << orders.next(pools.at(node), pools.after(channel), 0);
    }
    Sender sender = new Sender(channel, topology.head(channel), ownClass);
    senders[channel] = sender;
    return sender;
  }

  /** Where all of a node's choices give the same classes, one step serves them all. */
  private void passOn(Sender sender, int node) {
    if (sender.arcsAsked != dag.firstArc(node) || sender.classesAsked != sender.classes) {
      ask(sender, node);
    }
    if (sender.choicesAgree) {
      forEveryChoice[node].join(sender.classesAfter, sender.source, sender.channel);
    } else {
      for (int arc = dag.firstArc(node); arc < dag.endArc(node); arc++) {
        sender(dag.channel(arc)).join(turn(sender, arc), sender.source, sender.channel);
      }
    }
    if (isTooHigh(sender.classesAfter) && !isTooHigh(sender.classes)) {
      overflows++;
      if (room-- > 0) {
        examples.add(overflowing(sender, node));
      }
    }
  }

  private void ask(Sender sender, int node) {
    long inSome = 0;
    long inAll = -1;
    for (int arc = dag.firstArc(node); arc < dag.endArc(node); arc++) {
      usage.add(topology.portIn(sender.channel), dag.channel(arc), sender.classes);
      long after = turn(sender, arc);
      inSome |= after;
      inAll &= after;
    }
    sender.arcsAsked = dag.firstArc(node);
    sender.classesAsked = sender.classes;
    sender.classesAfter = inSome;
    sender.choicesAgree = inSome == inAll;
  }

  private long turn(Sender sender, int arc) {
    int from = pools.after(sender.channel);
    int to = pools.after(dag.channel(arc));
    long after = 0;
    for (long left = sender.classes; left != 0; left &= left - 1) {
      after |= 1L << orders.next(from, to, Long.numberOfTrailingZeros(left));
    }
    return after;
  }

  private boolean isTooHigh(long classes) {
    return (classes & ~orderedClasses) != 0;
  }

  /** The route of the sender's packet in the highest class, by a choice that takes it too high. */
  private Route overflowing(Sender last, int node) {
    IntArrayList forks = new IntArrayList();
    if (isFork(node)) {
      int arc = dag.firstArc(node);
      while (!isTooHigh(turn(last, arc))) {
        arc++;
      }
      forks.add(dag.channel(arc));
    }
    for (int channel = last.channel;
        channel != Forwarder.SOURCE;
        channel = sender(channel).before) {
      if (isFork(topology.tail(channel))) {
        forks.add(channel);
      }
    }
    Collections.reverse(forks);
    return new Route(dag.node(0), last.source, forks, 0);
  }

  private boolean isFork(int node) {
    return dag.endArc(node) - dag.firstArc(node) > 1;
  }

  int classes() {
    return Long.SIZE - Long.numberOfLeadingZeros(used);
  }

  long overflows() {
    return overflows;
  }

  List<Route> examples() {
    return examples;
  }
}
