package frond.plan;

import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Request;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.Spelling;
import java.util.Collections;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * All that a network needs to forward packets. The verifier, the emulator and the controller put
 * the same question to it, through a {@link Forwarder}, so what is proved is what runs.
 *
 * @param scheme the name of what made the routes, for people only
 * @param request what was asked for, which its repairs keep to; its metric is set
 * @param classes the tags and lanes of packets that have taken no backup
 * @param backups made for just these routes and classes, so a plan with others has none
 */
public record Plan(
    String scheme, Request request, Routes routes, ClassRule classes, Backups backups) {
  public Plan {
    request =
        request.with(request.routing().withMetric(request.routing().metricFor(routes.topology())));
    if (!backups.tables().isEmpty() && backups.tables().size() != routes.topology().nodeCount()) {
      throw new IllegalArgumentException("every node needs one backup table");
    }
    if (classes.allowsLowerClasses() && !backups.risesFrom(classes.count())) {
      throw new IllegalArgumentException(
          "in a structured pool, each stage needs a lane above all that come before it");
    }
  }

  /** A plan without backups. */
  public Plan(String scheme, Request request, Routes routes, ClassRule classes) {
    this(scheme, request, routes, classes, Backups.NONE);
  }

  /**
   * Tables that come with no request, as another tool's do. They are repaired as those of the
   * scheme of that name are, or else by shortest routes, and within the classes that they have.
   */
  public Plan(String scheme, Metric metric, Routes routes, BufferModel buffers, ClassRule classes) {
    this(
        scheme,
        new Request(
            RoutingRequest.of(schemeLike(scheme)).withMetric(metric),
            classesLike(buffers, classes)),
        routes,
        classes);
  }

  private static Scheme schemeLike(String name) {
    Scheme named = Spelling.find(name, Scheme.values()).orElse(Scheme.SHORTEST);
    return named == Scheme.BOUNDED ? Scheme.COMPACT : named; // its bounds are not known
  }

  private static ClassRequest classesLike(BufferModel buffers, ClassRule rule) {
    return new ClassRequest(
        buffers,
        rule.scheme(),
        rule.scheme() == ClassScheme.NONE ? ClassRequest.NO_LIMIT : rule.count());
  }

  /** A network whose tables are all empty. */
  public static Plan unrouted(String scheme, Topology topology, Request request) {
    int nodes = topology.nodeCount();
    Routes routes =
        new Routes(
            topology,
            IntStream.range(0, nodes).toArray(),
            Collections.nCopies(nodes, IntervalTable.EMPTY));
    return new Plan(scheme, request, routes, new ClassRule.Single());
  }

  public Topology topology() {
    return routes.topology();
  }

  /** What the routes were meant to keep short. */
  public Metric metric() {
    return request.routing().metricFor(topology());
  }

  public BufferModel buffers() {
    return request.classes().buffers();
  }

  /** Whether it has backup tables, and so claims to outlast the failure of any one link. */
  public boolean isProtected() {
    return !backups.tables().isEmpty();
  }

  /** How many classes of buffers a switch needs, those of diverted packets included. */
  public int laneCount() {
    return Math.max(classes.count(), backups.laneCount());
  }

  /** How many values a packet's tag can have: the normal packets', and then one for each stage. */
  public int tagCount() {
    return classes.tagCount() + backups.stageCount();
  }

  public Plan withBackups(Backups others) {
    return new Plan(scheme, request, routes, classes, others);
  }

  public Plan withRoutes(Routes other) {
    return new Plan(scheme, request, other, classes);
  }

  public Plan withRequest(Request other) {
    return new Plan(scheme, other, routes, classes, backups);
  }

  /** Under a rule that was made for this request. */
  public Plan withClasses(ClassRequest asked, ClassRule rule) {
    return new Plan(scheme, request.with(asked), routes, rule);
  }

  /** Under a rule that nobody asked for. */
  public Plan withClasses(BufferModel buffers, ClassRule rule) {
    return withClasses(classesLike(buffers, rule), rule);
  }

  /** The same tables, while just the links whose index is accepted are down. */
  public Plan withLinksDown(IntPredicate failed) {
    return on(topology().withLinksDown(failed));
  }

  /** The same plan, with its backups, on a network with the same nodes and ports. */
  public Plan on(Topology other) {
    return new Plan(scheme, request, routes.on(other), classes, backups);
  }
}
