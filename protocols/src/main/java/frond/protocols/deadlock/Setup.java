package frond.protocols.deadlock;

import frond.protocols.api.Trial;
import frond.protocols.deadlock.detection.Detection;
import frond.protocols.deadlock.manager.Message;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.manager.Station;
import frond.protocols.deadlock.observe.Observer;
import frond.protocols.deadlock.observe.Observer.Safety;
import frond.protocols.deadlock.workload.Workload;
import frond.protocols.runtime.Network;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One run of a method on a workload: its stations on the runtime, and what must hold of them. */
final class Setup {
  private final boolean detects;
  private final Observer observer;
  private final Trial<Message> trial;

  Setup(Workload workload, Method method, Detection options) {
    this(workload, method.policyFor(workload, options), options.recover());
  }

  Setup(Workload workload, Policy policy, boolean recover) {
    detects = policy.promise() != Policy.Promise.PREVENTS;
    observer = new Observer(workload, policy);
    List<Station> stations = observer.cluster().stations();
    trial =
        new Trial<>(
                Network.complete(stations.stream().map(Station::name).toList()),
                stations.stream()
                    .map(station -> new StationActor(station, Account.showsVariables(workload)))
                    .toList())
            .watching(state -> observer.stepEnded(state.now()))
            .introducedBy(() -> Account.introduction(workload, observer.cluster()))
            .reporting(state -> Account.report(observer.outcome(), observer.snapshots()));
    always("no lock has two holders", Safety.ONE_HOLDER);
    if (!detects) {
      always("no deadlock forms", Safety.NO_DEADLOCK);
    }
    if (detects && !recover) {
      eventually("every deadlock is declared", observer::missed);
    } else {
      eventually("every transaction commits", observer::unfinished);
    }
  }

  /** Makes a phantom fail the run. Otherwise it is counted, and the run goes on. */
  Setup judgingPhantoms() {
    if (detects) {
      always("no phantom deadlock is declared", Safety.NO_PHANTOM);
    }
    return this;
  }

  Trial<Message> trial() {
    return trial;
  }

  Observer observer() {
    return observer;
  }

  private void always(String name, Safety property) {
    trial.always(
        name,
        state -> observer.breach(property).isEmpty(),
        () -> observer.breach(property).orElseThrow());
  }

  private void eventually(String name, Supplier<Optional<String>> fault) {
    trial.eventually(name, state -> fault.get().isEmpty(), () -> fault.get().orElseThrow());
  }
}
