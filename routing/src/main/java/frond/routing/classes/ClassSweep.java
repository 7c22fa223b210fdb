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
    @Nullable Sender before; // null at the source

    final void join(long more, int moreSource, @Nullable Sender moreBefore) {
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
    final long ownClass; // of the packets that start with this channel, if any do
    int arcsAsked;
    long classesAsked;
    long classesAfter; // over all the next node's choices
    boolean choicesAgree;

    Sender(int channel, long ownClass) {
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
        Sender sender = sender(arc);
        sender.join(passing.classes, passing.source, passing.before);
        sender.join(sender.ownClass, node, null);
        used |= sender.classes;
        if (dag.head(arc) != destination && sender.classes != 0) {
          passOn(sender, dag.head(arc));
        }
        sender.classes = 0;
      }
      passing.classes = 0;
    }
  }

  private Sender sender(int arc) {
    int channel = dag.channel(arc);
    Sender sender = senders[channel];
    if (sender == null) {
      int node = topology.tail(channel);
      long ownClass = 0;
      if (topology.isEndpoint(node)) {
        usage.add(Forwarder.SOURCE, channel, 1);
        ownClass = 1L << orders.next(pools.at(node), pools.after(channel), 0);
      }
      sender = new Sender(channel, ownClass);
      senders[channel] = sender;
    }
    return sender;
  }

  /** Where all of a node's choices give the same classes, one step serves them all. */
  private void passOn(Sender sender, int node) {
    if (sender.arcsAsked != dag.firstArc(node) || sender.classesAsked != sender.classes) {
      ask(sender, node);
    }
    if (sender.choicesAgree) {
      forEveryChoice[node].join(sender.classesAfter, sender.source, sender);
    } else {
      for (int arc = dag.firstArc(node); arc < dag.endArc(node); arc++) {
        sender(arc).join(turn(sender, arc), sender.source, sender);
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
    for (Sender sender = last; sender != null; sender = sender.before) {
      if (isFork(topology.tail(sender.channel))) {
        forks.add(sender.channel);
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
