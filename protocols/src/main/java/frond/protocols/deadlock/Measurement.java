package frond.protocols.deadlock;

import frond.protocols.check.Checker;
import frond.protocols.check.Environment;
import frond.protocols.check.Violation;
import frond.protocols.deadlock.detection.Detection;
import frond.protocols.deadlock.observe.Outcome;
import frond.protocols.deadlock.workload.Workload;
import java.util.Optional;

/** The figures of one seeded run. The naive detector's phantoms are counted, and do not end it. */
record Measurement(Outcome outcome, long messages, Optional<Violation> broken) {
  static Measurement of(Workload workload, Method method, Detection options, long seed) {
    Setup setup = new Setup(workload, method, options);
    if (!options.naive()) {
      setup.judgingPhantoms();
    }
    DeadlockAlgorithm algorithm = new DeadlockAlgorithm(method);
    var run =
        new Checker(algorithm, any -> setup.trial(), Environment.usualFor(algorithm)).run(seed);
    return new Measurement(setup.observer().outcome(), run.messages(), run.violation());
  }
}
