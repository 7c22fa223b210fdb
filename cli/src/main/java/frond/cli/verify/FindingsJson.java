package frond.cli.verify;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import frond.cli.emulate.ResultJson.BufferJson;
import frond.cli.options.ClassOptions;
import frond.cli.verify.CheckedFailures.FailureJson;
import frond.plan.Plan;
import frond.plan.Trace;
import frond.plan.verify.Delivery;
import frond.plan.verify.Verdict;
import frond.plan.verify.Verification;
import frond.plan.verify.Wait;
import frond.routing.planner.Cure;
import frond.topologies.model.CutOff;
import frond.topologies.model.Link;
import frond.topologies.model.Topology;
import frond.topologies.support.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code frond verify}; docs/results.md explains the fields. */
public record FindingsJson(
    boolean passed,
    boolean delivers,
    boolean deadlockFree,
    int classes,
    String buffers,
    String traffic,
    long pairs,
    long cutOffPairs,
    CutOff cutOff,
    List<UndeliveredJson> undelivered,
    List<WaitJson> cycle,
    boolean classesAdded,
    @JsonInclude(Include.NON_NULL) @Nullable SubnetFindings infiniband,
    @JsonInclude(Include.NON_NULL) @Nullable BackupsJson backups,
    @JsonInclude(Include.NON_NULL) @Nullable List<CureJson> cures,
    @JsonInclude(Include.NON_NULL) @Nullable Coverage failureCheck,
    @JsonInclude(Include.NON_NULL) @Nullable List<FailureJson> failures,
    @JsonInclude(Include.NON_NULL) @Nullable List<BufferJson> order) {
  static final long LONGEST_ORDER = 1_000_000;

  /** The pairs that fail in one way, and the path of the first. */
  public record UndeliveredJson(
      String outcome, long pairs, String source, String destination, List<String> path) {}

  /** A step of a cycle. After a failure, {@code plan} tells which tables the packet follows. */
  public record WaitJson(
      @JsonUnwrapped BufferJson buffer,
      String source,
      String destination,
      @JsonInclude(Include.NON_NULL) @Nullable String plan) {
    static WaitJson of(Wait wait, @Nullable String plan, Topology topology) {
      return new WaitJson(
          BufferJson.of(wait.buffer(), topology),
          topology.nodeName(wait.flow().source()),
          wait.destination(topology),
          plan);
    }

    /** A cycle of one plan. */
    public static List<WaitJson> of(List<Wait> cycle, Topology topology) {
      return cycle.stream().map(wait -> of(wait, null, topology)).toList();
    }
  }

  /** Options under which the plan passed. */
  public record CureJson(List<String> options, int classes, double meanStretch) {
    static CureJson of(Cure cure) {
      return new CureJson(ClassOptions.words(cure.request()), cure.classes(), cure.meanStretch());
    }
  }

  static FindingsJson of(Findings findings) {
    Plan plan = findings.plan();
    Topology topology = plan.topology();
    Verification verification = findings.verification();
    return new FindingsJson(
        findings.passed(),
        verification.delivers(),
        verification.deadlockFree(),
        plan.laneCount(),
        Spelling.of(plan.buffers()),
        topology.hasHosts() ? "host-to-host" : "node-to-node",
        verification.delivery().pairs(),
        verification.delivery().cutOff().pairs(),
        verification.delivery().cutOff(),
        verification.delivery().failures().stream().map(each -> undelivered(each, plan)).toList(),
        WaitJson.of(verification.cycle(), topology),
        findings.classesAdded(),
        findings.subnet().orElse(null),
        plan.isProtected() ? BackupsJson.of(plan, verification) : null,
        findings.cures().map(all -> all.stream().map(CureJson::of).toList()).orElse(null),
        findings.failures().map(CheckedFailures::coverage).orElse(null),
        findings.failures().map(CheckedFailures::json).orElse(null),
        verification.verdict() instanceof Verdict.DeadlockFree free && free.size() <= LONGEST_ORDER
            ? free.order().map(buffer -> BufferJson.of(buffer, topology)).toList()
            : null);
  }

  static UndeliveredJson undelivered(Delivery.Failure failure, Plan plan) {
    Topology topology = plan.topology();
    Trace trace = Trace.of(plan, failure.example().source(), failure.example().destination());
    return new UndeliveredJson(
        Spelling.of(failure.outcome()),
        failure.pairs(),
        topology.nodeName(failure.example().source()),
        topology.nodeName(failure.example().destination()),
        trace.path().stream().map(topology::nodeName).toList());
  }

  static List<String> ends(int index, Topology topology) {
    Link link = topology.links().get(index);
    return List.of(topology.nodeName(link.a().node()), topology.nodeName(link.b().node()));
  }
}
