package frond.plan;

import frond.plan.Forwarder.State;
import frond.plan.Trace.Outcome;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches one pair's paths, depth first and with a stack of its own, since paths can be long. */
final class Tracer {
  /** A packet crosses a channel, as this share of those in its last state do. */
  private record Hop(int channel, State to, int lane, double share) {}

  /** What follows a state: the worst outcome, and the first hop of the likeliest path to it. */
  private record Fate(Outcome outcome, double logShare, @Nullable Hop first) {}

  /** A hop of the current path, with the hops that can follow it. */
  private record Frame(Hop hop, List<Hop> onward, Iterator<Hop> untried) {}

  /** Shares that differ by less are equal but for rounding, and then the lower port wins. */
  private static final double ROUNDING = 1e-9;

  private static final Fate ON_PATH = new Fate(Outcome.LOOP, 0, null);

  private final Topology topology;
  private final Forwarder forwarder;
  private final int destination;
  private final int label;
  private final Hop start;
  private final Map<State, Fate> fates = new HashMap<>();
  private final Deque<Frame> stack = new ArrayDeque<>();

  Tracer(Plan plan, int source, int destination) {
    this.destination = destination;
    topology = plan.topology();
    forwarder = new Forwarder(plan);
    label = plan.routes().label(destination);
    int tag = forwarder.firstTag(source, label);
    start =
        new Hop(-1, new State(source, Forwarder.SOURCE, tag), forwarder.firstLane(source, tag), 1);
  }

  Trace likeliest() {
    push(start);
    while (!stack.isEmpty()) {
      Frame top = stack.getLast();
      if (top.untried().hasNext()) {
        Hop hop = top.untried().next();
        if (!fates.containsKey(hop.to())) {
          push(hop);
        }
      } else {
        fates.put(top.hop().to(), fateAfter(stack.removeLast()));
      }
    }
    Outcome outcome = fate(start).outcome();
    List<Hop> hops = new ArrayList<>();
    Set<State> passed = new HashSet<>();
    for (Hop hop = start; hop != null; hop = passed.add(hop.to()) ? fate(hop).first() : null) {
      hops.add(hop);
    }
    return trace(outcome, hops);
  }

  private Fate fateAfter(Frame frame) {
    Fate worst = null;
    for (Hop hop : frame.onward()) {
      Fate later = fate(hop);
      double logShare = later.logShare() + Math.log(hop.share());
      int order = worst == null ? 1 : later.outcome().compareTo(worst.outcome());
      if (worst == null || order > 0 || (order == 0 && logShare > worst.logShare() + ROUNDING)) {
        worst = new Fate(later.outcome(), logShare, hop);
      }
    }
    return worst != null ? worst : new Fate(endAt(frame.hop().to()), 0, null);
  }

  private Fate fate(Hop hop) {
    return Objects.requireNonNull(fates.get(hop.to()));
  }

  Stream<Trace> every() {
    // A frame below the path offers the start as its only choice.
    stack.add(new Frame(start, List.of(start), List.of(start).iterator()));
    return Stream.generate(this::nextPath)
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow);
  }

  private Optional<Trace> nextPath() {
    while (!stack.isEmpty()) {
      if (!stack.getLast().untried().hasNext()) {
        fates.remove(stack.removeLast().hop().to());
        continue;
      }
      Hop hop = stack.getLast().untried().next();
      if (fates.containsKey(hop.to())) {
        return Optional.of(
            trace(Outcome.LOOP, Stream.concat(hopsSoFar(), Stream.of(hop)).toList()));
      }
      if (push(hop).isEmpty()) {
        return Optional.of(trace(endAt(hop.to()), hopsSoFar().toList()));
      }
    }
    return Optional.empty();
  }

  private Stream<Hop> hopsSoFar() {
    return stack.stream().skip(1).map(Frame::hop);
  }

  private List<Hop> push(Hop hop) {
    State at = hop.to();
    int choices = endAt(at) == Outcome.NO_ROUTE ? forwarder.ask(at, label) : 0;
    double total = (double) forwarder.totalWeight();
    List<Hop> onward = new ArrayList<>(choices);
    for (int choice = 0; choice < choices; choice++) {
      int channel = topology.channel(at.node(), forwarder.port(choice));
      State to = State.after(topology, channel, forwarder.tag(choice));
      onward.add(new Hop(channel, to, forwarder.lane(choice), forwarder.weight(choice) / total));
    }
    fates.put(at, ON_PATH);
    stack.add(new Frame(hop, onward, onward.iterator()));
    return onward;
  }

  /** The outcome of a packet that goes no further. */
  private Outcome endAt(State state) {
    if (state.node() == destination) {
      return Outcome.DELIVERED;
    }
    boolean arrived = state.portIn() != Forwarder.SOURCE;
    return arrived && topology.isHost(state.node()) ? Outcome.WRONG_HOST : Outcome.NO_ROUTE;
  }

  private Trace trace(Outcome outcome, List<Hop> hops) {
    IntArrayList path = new IntArrayList();
    IntArrayList channels = new IntArrayList();
    IntArrayList lanes = new IntArrayList();
    IntOpenHashSet visited = new IntOpenHashSet();
    double share = 1;
    for (Hop hop : hops) {
      path.add(hop.to().node());
      channels.add(hop.channel());
      lanes.add(hop.lane());
      share *= hop.share();
      if (outcome == Outcome.LOOP && !visited.add(hop.to().node())) {
        break;
      }
    }
    return new Trace(outcome, path, channels.subList(1, channels.size()), lanes, share);
  }
}
