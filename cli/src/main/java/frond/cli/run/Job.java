package frond.cli.run;

import frond.protocols.api.Algorithm;
import frond.protocols.check.Environment;
import frond.protocols.check.Outcome;
import frond.protocols.check.TraceFile;
import frond.topologies.read.ReadOptions;
import java.util.Map;

/** What the user asked to have run. */
record Job(
    Algorithm algorithm,
    String input,
    ReadOptions reading,
    Map<String, String> options,
    Environment environment) {
  TraceFile traceOf(Outcome run) {
    return new TraceFile(
        TraceFile.FORMAT,
        algorithm.name(),
        input,
        reading.directed(),
        reading.hosts(),
        options,
        run.seed(),
        environment.conditions(),
        run.steps());
  }
}
