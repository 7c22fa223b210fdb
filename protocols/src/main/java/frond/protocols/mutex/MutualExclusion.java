package frond.protocols.mutex;

import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Option;
import frond.protocols.api.Report;
import frond.protocols.api.Scenario;
import frond.protocols.api.Trial;
import frond.protocols.mutex.Contender.Message;
import frond.protocols.runtime.GlobalState;
import frond.protocols.runtime.Network;
import frond.protocols.setup.Part;
import frond.protocols.setup.Preorder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** The workload and the observer that all the algorithms for mutual exclusion share. */
abstract class MutualExclusion extends Algorithm {
  private static final Option ENTRIES =
      new Option("--entries", "K", "How often each node enters the critical section (default: 2).");
  private static final int MOST_ENTRIES = 1_000_000;

  MutualExclusion(String name, String summary, Set<Assumption> assumptions) {
    super(name, "mutual exclusion: " + summary, assumptions, ENTRIES);
  }

  abstract Contender contender(Contender.User user);

  /** Adds what only this algorithm has to say, given how many entries are asked for in all. */
  Trial<Message> refine(Trial<Message> trial, long entries) {
    return trial;
  }

  @Override
  public final Scenario read(Input input) {
    int entries = input.number(ENTRIES, 1, MOST_ENTRIES, 2);
    List<String> names = Preorder.ringOfNames(Part.largest(input));
    Network network =
        assumptions().contains(Assumption.RING) ? Network.ring(names) : Network.complete(names);
    return seed -> {
      SplittableRandom seeds = new SplittableRandom(seed).split();
      List<Contender> nodes = new ArrayList<>();
      for (int node = 0; node < names.size(); node++) {
        nodes.add(contender(new Contender.User(node, names.size(), entries, seeds.nextLong())));
      }
      return refine(new Observer(network, nodes).trial(), (long) entries * names.size());
    };
  }

  /** Keeps its books from the node of each step alone, so that a step costs the same for any N. */
  private static final class Observer {
    private final Network network;
    private final List<Contender> nodes;
    private final BitSet holders = new BitSet();
    private final BitSet unfinished = new BitSet();
    private int holderCount;
    private final List<String> order = new ArrayList<>();

    Observer(Network network, List<Contender> nodes) {
      this.network = network;
      this.nodes = nodes;
    }

    Trial<Message> trial() {
      return new Trial<>(network, nodes)
          .watching(this::update)
          .until(state -> unfinished.isEmpty())
          .always(
              "never are two nodes in the critical section",
              state -> holderCount <= 1,
              () -> "inside: " + names(holders))
          .eventually(
              "every request of a node that is up is served",
              state -> unfinished.isEmpty(),
              () -> "all is silent, and these still wait: " + names(unfinished))
          .reporting(
              state ->
                  Report.of("entries", order.size())
                      .with("order", List.copyOf(order))
                      .saying("Entries into the critical section: " + order.size() + "."));
    }

    private void update(GlobalState<Message> state) {
      int node = state.lastNode();
      Contender contender = nodes.get(node);
      boolean holds = state.isUp(node) && contender.isInside();
      if (holds != holders.get(node)) {
        holders.flip(node);
        holderCount += holds ? 1 : -1;
        if (holds) {
          order.add(network.name(node));
        }
      }
      unfinished.set(node, holds || (state.isUp(node) && contender.entriesLeft() > 0));
    }

    private String names(BitSet some) {
      return some.stream().mapToObj(network::name).collect(Collectors.joining(", "));
    }
  }
}
