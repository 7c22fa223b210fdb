package frond.protocols.election;

import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Option;
import frond.protocols.api.Scenario;
import frond.protocols.api.Trial;
import frond.protocols.runtime.Network;
import frond.protocols.setup.Id;
import frond.protocols.setup.Preorder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;

/** An election on a ring, real or virtual. */
abstract class RingElection<M> extends Algorithm {
  static final Option ORDER =
      new Option(
          "--order",
          "HOW",
          "How names lie round the ring: given (default), shuffled, ascending or descending.");

  private enum Order {
    GIVEN,
    SHUFFLED,
    ASCENDING,
    DESCENDING
  }

  RingElection(String name, String summary, Set<Assumption> assumptions, Option... options) {
    super(name, "election: " + summary, assumptions, options);
  }

  abstract Voter<M> voter(Id self, boolean initiates);

  /** Adds the property that bounds the messages on a ring of {@code n} nodes. */
  abstract Trial<M> withMessageBound(Trial<M> trial, long n);

  @Override
  public final Scenario read(Input input) {
    Order order = input.choice(ORDER, Order.GIVEN);
    List<String> names = Preorder.ringOfNames(Elections.electorate(input));
    List<Id> given = Id.of(names);
    Predicate<Id> initiates = Elections.initiators(input, Network.ring(names));
    return seed -> {
      List<Id> ids = arrange(given, order, seed);
      Network ring = Network.ring(ids.stream().map(Id::name).toList());
      List<Voter<M>> voters = ids.stream().map(id -> voter(id, initiates.test(id))).toList();
      return withMessageBound(Elections.observe(ring, voters), ids.size());
    };
  }

  private static List<Id> arrange(List<Id> given, Order order, long seed) {
    List<Id> ids = new ArrayList<>(given);
    if (order == Order.SHUFFLED) {
      Collections.shuffle(ids, new Random(seed));
    } else if (order != Order.GIVEN) {
      Comparator<Id> ascending = Comparator.comparingInt(Id::rank);
      ids.sort(order == Order.ASCENDING ? ascending : ascending.reversed());
    }
    return ids;
  }
}
