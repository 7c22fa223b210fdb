package frond.protocols.paths;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Scenario;
import frond.protocols.api.Trial;
import frond.protocols.runtime.Network;
import frond.protocols.setup.Weights;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Runs and observes {@link Toueg}. */
@AutoService(Algorithm.class)
public final class TouegAlgorithm extends Algorithm {
  public TouegAlgorithm() {
    super(
        "toueg",
        "routing: all tables, by distributed Floyd–Warshall",
        Assumption.reliable(),
        Weights.METRIC,
        TableObserver.TABLE);
  }

  @Override
  public Scenario read(Input input) {
    TableObserver observer = new TableObserver(input);
    return seed -> trial(observer);
  }

  private static Trial<Toueg.Message> trial(TableObserver observer) {
    Network network = observer.network;
    List<Toueg> nodes =
        network.nodes().mapToObj(n -> new Toueg(observer.site(n), neighbours(network, n))).toList();
    long bound = network.size() * (network.channelCount() + network.size() - 1);
    return observer
        .observe(nodes)
        .always(
            "a node that has finished has the true distances",
            state -> {
              Toueg node = nodes.get(state.lastNode());
              return !node.isFinished()
                  || Arrays.equals(node.distances, observer.wholeLengths(state.lastNode()));
            })
        .eventually("every node finishes", state -> nodes.stream().allMatch(Toueg::isFinished))
        .eventually("at most N(2E + N − 1) messages are sent", state -> state.messages() <= bound)
        .wordedBy(message -> text(message, network));
  }

  private static int[] neighbours(Network network, int node) {
    return IntStream.range(0, network.ports(node)).map(p -> network.neighbour(node, p)).toArray();
  }

  private static String text(Toueg.Message message, Network network) {
    if (message instanceof Toueg.Child child) {
      return (child.yes() ? "ys(" : "nys(") + network.name(child.pivot()) + ")";
    }
    return "dtab(" + network.name(((Toueg.Distances) message).pivot()) + ")";
  }
}
