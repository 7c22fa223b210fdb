package frond.protocols.deadlock;

import frond.protocols.deadlock.detection.Detection;
import frond.protocols.deadlock.manager.Message;
import frond.protocols.deadlock.manager.Station;
import frond.protocols.deadlock.observe.Observer;
import frond.protocols.deadlock.observe.Outcome;
import frond.protocols.deadlock.workload.Workload;
import frond.protocols.runtime.Conditions;
import frond.protocols.runtime.Network;
import frond.protocols.runtime.SeededSchedule;
import frond.protocols.runtime.Simulation;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One seeded run to its end, for measuring. Unlike the checker, it goes on past a phantom.
 *
 * @param broken each property that did not hold, in words. A naive detector's phantoms are only
 *     counted.
 */
public record Trial(Outcome outcome, long messages, List<String> broken) {
  private static final long MESSAGE_BUDGET = 50_000_000;

  public static Trial run(Workload workload, Method method, Detection options, long seed) {
    Observer observer = new Observer(workload, method.policyFor(workload, options));
    List<Station> stations = observer.cluster().stations();
    Network network = Network.complete(stations.stream().map(Station::name).toList());
    Simulation<Message> run =
        new Simulation<>(
            network,
            stations.stream().map(StationActor::new).toList(),
            new SeededSchedule(network, Conditions.reliable(true), seed));
    network.nodes().forEach(run::start);
    do {
      observer.stepEnded(run.now());
    } while (run.messages() <= MESSAGE_BUDGET && run.step());

    Optional<String> atEnd;
    if (run.messages() > MESSAGE_BUDGET) {
      atEnd = Optional.of("stopped at the budget of " + MESSAGE_BUDGET + " messages");
    } else {
      atEnd = method.detects() && !options.recover() ? observer.missed() : observer.unfinished();
    }
    List<String> broken =
        Stream.concat(
                Arrays.stream(Observer.Safety.values())
                    .filter(property -> !options.naive() || property != Observer.Safety.NO_PHANTOM)
                    .map(observer::breach),
                Stream.of(atEnd))
            .flatMap(Optional::stream)
            .toList();
    return new Trial(observer.outcome(), run.messages(), broken);
  }
}
