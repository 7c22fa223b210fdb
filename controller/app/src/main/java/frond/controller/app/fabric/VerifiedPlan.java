package frond.controller.app.fabric;

import frond.openflow.fabric.Fabric;
import frond.openflow.fabric.Wiring;
import frond.openflow.net.NetworkGraph;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.ServiceLevels;
import frond.plan.request.ClassScheme;
import frond.plan.request.Protection;
import frond.plan.request.Request;
import frond.plan.request.RoutingRequest;
import frond.plan.verify.BackupVerdict;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.path.Distances;
import frond.routing.planner.Planner;
import frond.routing.prefix.PrefixRule;
import frond.routing.prefix.PrefixTables;
import frond.routing.scheme.Router;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A plan that is fit to install on a fabric: the only way to get one is past the verifier. It
 * delivers every packet, and cannot deadlock unless it has no classes, as the user may ask.
 */
public final class VerifiedPlan {
  /** What a VLAN priority can hold. */
  public static final int PRIORITIES = 8;

  /**
   * The priority and queue of broadcast and multicast. Under a controller no unicast has it, so
   * that it may drop packets, and floods are part of no cycle of lossless buffers.
   */
  public static final int FLOOD_CLASS = PRIORITIES - 1;

  /** What that leaves for a plan. */
  public static final int MAX_CLASSES = FLOOD_CLASS;

  private final Fabric fabric;
  private final NetworkGraph graph;
  private final Plan plan;
  private final Verification verification;
  private final PrefixTables tables;
  private final HashSlots hashSlots;
  private final Optional<Distances.Work> distances;
  private final List<List<PrefixRule>> rulesByNode;
  private final List<List<PrefixRule>> backupRulesByNode;

  private VerifiedPlan(
      Fabric fabric,
      Plan plan,
      Verification verification,
      PrefixTables tables,
      Optional<Distances.Work> distances) {
    this.distances = distances;
    this.fabric = fabric;
    graph = fabric.graph();
    this.plan = plan;
    this.verification = verification;
    this.tables = tables;
    hashSlots = new HashSlots(plan.routes());
    rulesByNode = IntStream.range(0, plan.topology().nodeCount()).mapToObj(tables::rules).toList();
    backupRulesByNode = plan.backups().tables().stream().map(tables::backupRules).toList();
  }

  /** Routes a fabric afresh. */
  public static VerifiedPlan of(Fabric fabric, Request settings, Progress progress) {
    return routed(fabric, settings, MAX_CLASSES, progress);
  }

  private static VerifiedPlan routed(Fabric fabric, Request settings, int most, Progress progress) {
    RoutingRequest routing = settings.routing();
    Router router = new Router(fabric.topology(), routing, progress);
    Plan plan =
        Planner.plan(
            router.routes(routing.scheme()), routing, settings.within(most).classes(), progress);
    return of(fabric, plan, router.distances().work(), most, progress);
  }

  private static VerifiedPlan of(
      Fabric fabric, Plan plan, Optional<Distances.Work> distances, int most, Progress progress) {
    return new VerifiedPlan(
        fabric, plan, verify(plan, most, progress), PrefixTables.of(plan.routes()), distances);
  }

  /**
   * Lays a user's plan on the switches that its topology describes. Where some of its links cannot
   * be wired, the rest is routed afresh.
   */
  public static VerifiedPlan wired(Plan given, Consumer<String> notes, Progress progress) {
    return wired(given, MAX_CLASSES, notes, progress);
  }

  /** The same with at most so many classes, which may be all priorities if nothing is flooded. */
  public static VerifiedPlan wired(
      Plan given, int most, Consumer<String> notes, Progress progress) {
    Fabric fabric = Wiring.of(given.topology(), notes);
    Request settings = given.request().within(most);
    return fabric.topology().linkCount() == given.topology().linkCount()
        ? of(
            fabric,
            given.on(fabric.topology()).withRequest(settings),
            Optional.empty(),
            most,
            progress)
        : routed(fabric, settings, most, progress);
  }

  /** Another plan for the same switches, with the same addresses where it has the same labels. */
  VerifiedPlan followedBy(Plan next, Progress progress) {
    return next.equals(plan)
        ? this
        : new VerifiedPlan(
            new Fabric(next.topology()),
            next,
            verify(next, MAX_CLASSES, progress),
            tables.withRoutes(next.routes()),
            Optional.empty());
  }

  /** The same routes and classes, with or without backups. Refuses if those do not fit. */
  VerifiedPlan with(Protection protection, Progress progress) {
    if (plan.isProtected() == (protection != Protection.NONE)) {
      return this;
    }
    Plan next = Planner.reprotected(plan, protection, progress);
    PrefixTables rules =
        next.routes().equals(plan.routes()) ? tables : PrefixTables.of(next.routes());
    return new VerifiedPlan(fabric, next, verify(next, MAX_CLASSES, progress), rules, distances);
  }

  /** How many values of a VLAN priority, or queues, a plan needs. */
  static int classesOf(Plan plan) {
    return Math.max(plan.laneCount(), plan.tagCount());
  }

  private static Verification verify(Plan plan, int most, Progress progress) {
    String name = plan.topology().name();
    int classes = classesOf(plan);
    if (classes > most) {
      throw BadInputException.in(
          name,
          "the plan has %d classes, and a VLAN priority holds %d%s; use %s"
              .formatted(
                  classes,
                  most,
                  most < PRIORITIES ? " beside that of broadcast" : "",
                  plan.isProtected() ? "`protect` none" : "`classes` fewest"));
    }
    // A switch stamps all its hosts' packets alike, which levels by pair need not be.
    if (plan.classes() instanceof ServiceLevels) {
      throw BadInputException.in(
          name, "InfiniBand's service levels have no OpenFlow rules; use `classes` fewest");
    }
    Verification verification = Verifier.verify(plan, progress);
    if (!verification.delivers()) {
      throw BadInputException.in(name, "the plan loses packets; 'frond verify' shows where");
    }
    if (!verification.deadlockFree() && !(plan.classes() instanceof ClassRule.Single)) {
      throw BadInputException.in(name, "the plan's classes allow a deadlock; see 'frond verify'");
    }
    BackupVerdict backups = verification.backups();
    boolean classless = plan.request().classes().scheme() == ClassScheme.NONE;
    if (!backups.unserved().isEmpty() || !(backups.passed() || classless)) {
      throw BadInputException.in(name, "the plan's backups fail their proof; see 'frond verify'");
    }
    return verification;
  }

  public Fabric fabric() {
    return fabric;
  }

  /** The switches and the links that it uses. */
  public NetworkGraph graph() {
    return graph;
  }

  public Plan plan() {
    return plan;
  }

  /** Where the distances came from, if the plan was routed afresh by a scheme that needs them. */
  public Optional<Distances.Work> distances() {
    return distances;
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

  public HashSlots hashSlots() {
    return hashSlots;
  }

  public List<PrefixRule> prefixRules(int node) {
    return rulesByNode.get(node);
  }

  /** Only a protected plan has them. */
  public List<PrefixRule> backupRules(int node) {
    return backupRulesByNode.get(node);
  }
}
