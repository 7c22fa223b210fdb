package frond.protocols.paths;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Scenario;
import frond.protocols.api.Trial;
import frond.protocols.runtime.Network;
import frond.protocols.setup.Weights;
import java.util.EnumSet;
import java.util.List;

/** Runs and observes {@link Netchange}. */
@AutoService(Algorithm.class)
public final class NetchangeAlgorithm extends Algorithm {
  public NetchangeAlgorithm() {
    super(
        "netchange",
        "routing: all tables, kept shortest while links and nodes fail and return",
        EnumSet.of(Assumption.FIFO, Assumption.NO_LOSS, Assumption.NO_DUPLICATION),
        Weights.METRIC,
        TableObserver.TABLE);
  }

  @Override
  public Scenario read(Input input) {
    TableObserver observer = new TableObserver(input);
    return seed -> trial(observer);
  }

  private static Trial<Netchange.MyDist> trial(TableObserver observer) {
    Network network = observer.network;
    Weights weights = observer.weights;
    List<Netchange> nodes =
        network.nodes().mapToObj(n -> new Netchange(observer.site(n), weights::mustLoop)).toList();
    return observer
        .observe(nodes)
        .always(
            "no estimate is shorter than the best route of the whole network",
            state -> {
              Netchange node = nodes.get(state.lastNode());
              int to = node.lastChanged;
              return node.distances[to] >= observer.wholeLengths(state.lastNode())[to];
            })
        .wordedBy(
            news ->
                "mydist(%s, %s)"
                    .formatted(
                        network.name(news.destination()),
                        TrueLengths.text(news.length(), weights)));
  }
}
