package frond.protocols.election;

import frond.protocols.api.Input;
import frond.protocols.api.Option;
import frond.protocols.api.Report;
import frond.protocols.api.Trial;
import frond.protocols.runtime.GlobalState;
import frond.protocols.runtime.Network;
import frond.protocols.setup.Id;
import frond.protocols.setup.Part;
import frond.topologies.model.Topology;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What all elections share: who takes part, and the observer. */
final class Elections {
  static final Option INITIATORS =
      new Option("--initiators", "A,...", "The nodes that start unasked (default: all).");

  private Elections() {}

  /** The input or, if it is disconnected, the part with the largest name. */
  static Topology electorate(Input input) {
    Topology whole = input.topology();
    return Part.around(Id.indexOfLargest(Id.of(Network.of(whole).names())), whole, input);
  }

  static Predicate<Id> initiators(Input input, Network network) {
    Optional<Set<String>> named =
        input
            .value(INITIATORS)
            .map(
                list ->
                    network.findAll(list).stream().map(network::name).collect(Collectors.toSet()));
    return id -> named.isEmpty() || named.get().contains(id.name());
  }

  /** Observes an election in which nobody ever changes their mind. */
  static <M> Trial<M> observe(Network network, List<? extends Voter<M>> voters) {
    Id largest = largestOf(voters).orElseThrow();
    return observeEnd(network, voters)
        .always(
            "nobody takes any but the largest name for the leader",
            state -> {
              Id believed = voters.get(state.lastNode()).leader;
              return believed == null || believed.equals(largest);
            });
  }

  /** Observes only how an election ends. */
  static <M> Trial<M> observeEnd(Network network, List<? extends Voter<M>> voters) {
    return new Trial<M>(network, voters)
        .eventually(
            "every node that is up knows that the largest such node leads",
            state -> {
              List<? extends Voter<M>> up = up(network, voters, state);
              return agreed(up).equals(largestOf(up));
            })
        .reporting(
            state -> {
              Optional<String> leader = agreed(up(network, voters, state)).map(Id::name);
              return Report.of("leader", leader.orElse(null))
                  .saying(
                      leader.map("The leader is %s."::formatted).orElse("No leader is agreed."));
            });
  }

  private static <V> List<V> up(Network network, List<V> voters, GlobalState<?> state) {
    return network.nodes().filter(state::isUp).mapToObj(voters::get).toList();
  }

  private static Optional<Id> agreed(List<? extends Voter<?>> voters) {
    List<Optional<Id>> views = voters.stream().map(Voter::leader).distinct().toList();
    return views.size() == 1 ? views.get(0) : Optional.empty();
  }

  private static Optional<Id> largestOf(List<? extends Voter<?>> voters) {
    return voters.stream().map(voter -> voter.self).reduce((a, b) -> a.beats(b) ? a : b);
  }
}
