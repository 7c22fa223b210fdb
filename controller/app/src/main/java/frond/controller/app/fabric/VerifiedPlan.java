package frond.controller.app.fabric;

import frond.openflow.fabric.Fabric;
import frond.openflow.fabric.Survey;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.planner.Planner;
import frond.routing.planner.Repair;
import frond.routing.prefix.PrefixRule;
import frond.routing.prefix.PrefixTables;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A plan that is fit to install on a fabric: the only way to get one is past the verifier. It
 * delivers every packet, and cannot deadlock unless it has no classes, as the user may ask.
 */
public final class VerifiedPlan {
  private final Fabric fabric;
  private final Plan plan;
  private final Verification verification;
  private final PrefixTables tables;
  private final List<List<PrefixRule>> rulesByNode;

  private VerifiedPlan(Fabric fabric, Plan plan, Verification verification, PrefixTables tables) {
    this.fabric = fabric;
    this.plan = plan;
    this.verification = verification;
    this.tables = tables;
    rulesByNode = IntStream.range(0, plan.topology().nodeCount()).mapToObj(tables::rules).toList();
  }

  /** Routes a fabric afresh. */
  public static VerifiedPlan of(Fabric fabric, RoutingSettings settings, Progress progress) {
    Plan plan = Planner.plan(fabric.topology(), settings.routing(), settings.classes(), progress);
    return of(fabric, plan, progress);
  }

  /** Takes a plan that was made for the topology that the fabric was wired from. */
  public static VerifiedPlan of(Fabric fabric, Plan given, Progress progress) {
    Topology topology = fabric.topology();
    if (topology.linkCount() != given.topology().linkCount()) {
      throw new IllegalArgumentException("the plan has links that the fabric lacks");
    }
    List<Integer> nodes = IntStream.range(0, topology.nodeCount()).boxed().toList();
    Routes routes =
        given.topology() == topology
            ? given.routes()
            : new Routes(
                topology, labels(given), nodes.stream().map(given.routes()::table).toList());
    Plan plan = new Plan(given.scheme(), given.metric(), routes, given.buffers(), given.classes());
    return new VerifiedPlan(fabric, plan, verify(plan, progress), PrefixTables.of(routes));
  }

  /**
   * Routes what is left of the fabric, quickly: with no search, and with the same labels and
   * addresses where the scheme allows.
   */
  VerifiedPlan repairedFor(Survey survey, RoutingSettings settings, Progress progress) {

    Plan repaired =
        Repair.of(
            plan, fabric.missingFrom(survey), settings.routing(), settings.classes(), progress);
    Fabric damaged = new Fabric(repaired.topology());
    PrefixTables same = tables.withRoutes(repaired.routes());
    return new VerifiedPlan(damaged, repaired, verify(repaired, progress), same);
  }

  private static int[] labels(Plan plan) {
    return IntStream.range(0, plan.topology().nodeCount()).map(plan.routes()::label).toArray();
  }

  private static Verification verify(Plan plan, Progress progress) {
    String name = plan.topology().name();
    if (plan.classes().count() > RoutingSettings.MAX_CLASSES) {
      throw BadInputException.in(
          name,
          "the plan has %d classes, and a VLAN priority holds %d; use --classes fewest"
              .formatted(plan.classes().count(), RoutingSettings.MAX_CLASSES));
    }
    Verification verification = Verifier.verify(plan, progress);
    if (!verification.delivers()) {
      throw BadInputException.in(name, "the plan loses packets; 'frond verify' shows where");
    }
    if (!verification.deadlockFree() && !(plan.classes() instanceof ClassRule.Single)) {
      throw BadInputException.in(name, "the plan's classes allow a deadlock; see 'frond verify'");
    }
    return verification;
  }

  public Fabric fabric() {
    return fabric;
  }

  public Plan plan() {
    return plan;
  }

  public Verification verification() {
    return verification;
  }

  /** An endpoint's address on the wire. */
  public int address(int endpoint) {
    return tables.address(endpoint);
  }

  public int addressBits() {
    return tables.bits();
  }

  public List<PrefixRule> prefixRules(int node) {
    return rulesByNode.get(node);
  }
}
