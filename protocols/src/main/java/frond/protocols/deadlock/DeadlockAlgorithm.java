package frond.protocols.deadlock;

import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Option;
import frond.protocols.api.Scenario;
import frond.protocols.deadlock.detection.Detection;
import frond.protocols.deadlock.workload.Workload;
import frond.protocols.deadlock.workload.Workloads;

/** A method as {@code frond run} and the checker know it. */
class DeadlockAlgorithm extends Algorithm {
  private static final Option NO_RECOVERY =
      Option.flag("--no-recovery", "Declare deadlocks, but roll no victim back.");
  private static final Option REPORT =
      new Option(
          "--report", "WHEN", "When sites report: change (the default), periodic or request.");
  private static final Option PERIOD =
      new Option(
          "--period",
          "TICKS",
          "The period of those reports (default: " + Detection.DEFAULT.period() + ").");
  private static final Option NAIVE =
      Option.flag("--naive", "Trust the plain union of the reports, which shows phantoms.");
  private static final Option FANOUT =
      new Option(
          "--fanout",
          "N",
          "The children of a controller (default: " + Detection.DEFAULT.fanout() + ").");

  private final Method method;

  DeadlockAlgorithm(Method method) {
    super(
        method.toString(),
        method.summary(),
        Assumption.reliable(Assumption.FIFO, Assumption.COMPLETE_GRAPH),
        optionsOf(method));
    this.method = method;
  }

  private static Option[] optionsOf(Method method) {
    return switch (method) {
      case CENTRALIZED -> new Option[] {REPORT, PERIOD, NAIVE, NO_RECOVERY};
      case HIERARCHICAL -> new Option[] {FANOUT, NO_RECOVERY};
      default -> method.detects() ? new Option[] {NO_RECOVERY} : new Option[0];
    };
  }

  @Override
  public String sampleInput() {
    return switch (method) {
      case RESOURCE_ORDERING, ALL_AT_ONCE, BANKER -> "crossing";
      case PRIORITY -> "starvation";
      case WAIT_DIE, WOUND_WAIT -> "timestamps";
      case CENTRALIZED, PATH_PUSHING -> "two-sites";
      case HIERARCHICAL -> "four-sites";
      case TRANSACTION_PROBE -> "probe-cycle";
      case MESSAGE_WAIT -> "messages-knot";
    };
  }

  @Override
  public boolean readsTopology() {
    return false;
  }

  @Override
  public Scenario read(Input input) {
    Detection usual = Detection.DEFAULT;
    Detection options =
        new Detection(
            !input.has(NO_RECOVERY),
            input.choice(REPORT, usual.reporting()),
            input.number(PERIOD, 1, Integer.MAX_VALUE, usual.period()),
            input.has(NAIVE),
            input.number(FANOUT, 2, Integer.MAX_VALUE, usual.fanout()));
    Workload workload = workloadOf(input);
    method.checkSizeOf(workload);
    return seed -> new Setup(workload, method, options).judgingPhantoms().trial();
  }

  private static Workload workloadOf(Input input) {
    if (input.upload().isPresent()) {
      return Workloads.read(input.upload().get(), input::note);
    }
    return input.readsFiles()
        ? Workloads.load(input.text(), input::note)
        : Workloads.builtIn(input.text());
  }
}
