package frond.routing.scheme;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.plan.request.Bounds;
import frond.plan.request.Goal;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.request.Search;
import frond.routing.path.AllPairs;
import frond.routing.path.Distances;
import frond.routing.path.PortMatrix;
import frond.routing.path.ShortestPorts;
import frond.routing.prefix.PrefixTies;
import frond.routing.scheme.balanced.BalancedScheme;
import frond.routing.scheme.baseline.Ecmp;
import frond.routing.scheme.baseline.UpDownScheme;
import frond.routing.scheme.bounded.BoundedScheme;
import frond.routing.scheme.bounded.Circuit;
import frond.routing.scheme.bounded.Refusals;
import frond.routing.scheme.compact.CompactScheme;
import frond.routing.scheme.tree.TreeSchemes;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the schemes on one network. Several build on the distances, {@code compact} and {@code
 * tree}, which an instance therefore works out only once. It is for one thread.
 */
public final class Router {
  /** Up to here, a pass over all pairs that nobody asked for goes unnoticed. */
  private static final int MOST_NODES_FOR_EXTRAS = 1_000;

  private final Topology topology;
  private final RoutingRequest request;
  private final Progress progress;
  private final Distances distances;
  private final TreeSchemes trees;
  private final @Nullable Integer root;
  private CompactScheme.@Nullable Result compact;
  private final Map<Scheme, Routes> made = new EnumMap<>(Scheme.class);
  private @Nullable Routes bestTree;

  /** Refuses a metric or a root that the network does not have. */
  public Router(Topology topology, RoutingRequest request, Progress progress) {
    this(
        Distances.of(new Costs(topology, request.metricFor(topology)), progress),
        request,
        progress);
  }

  Router(Distances distances, RoutingRequest request, Progress progress) {
    this.distances = distances;
    this.request = request;
    this.progress = progress;
    topology = distances.costs().topology();
    trees = new TreeSchemes(distances.costs(), request.search(), progress);
    root = request.root() == null ? null : topology.requireNode(request.root());
  }

  /** The labels and tables that a request asks for. */
  public static Routes route(Topology topology, RoutingRequest request, Progress progress) {
    return new Router(topology, request, progress).routes(request.scheme());
  }

  public Topology topology() {
    return topology;
  }

  public RoutingRequest request() {
    return request;
  }

  /** What the shortest routes rest on. */
  public Distances distances() {
    return distances;
  }

  /** The routes of any scheme, under the rest of the request. */
  public Routes routes(Scheme scheme) {
    Routes routes = made.get(scheme); // one scheme may ask for another
    if (routes == null) {
      routes = make(scheme);
      made.put(scheme, routes);
    }
    return routes;
  }

  private Routes make(Scheme scheme) {
    return switch (scheme) {
      case SHORTEST -> shortest();
      case COMPACT -> compactWithFewRules();
      case BALANCED -> balanced();
      case TREE -> root == null ? bestTree() : trees.tree(root);
      case ILS -> root == null ? trees.ils() : trees.ils(root);
      case BOUNDED -> bounded(request.bounds());
      case ECMP -> Ecmp.route(distances, request.paths(), progress);
      case UPDOWN -> UpDownScheme.route(distances.costs(), root, progress);
    };
  }

  /**
   * A number of entries that no tables with shortest routes can go below. A large network has one
   * only once {@code compact} has run.
   */
  public OptionalLong lowerBound() {
    if (compact != null) {
      return OptionalLong.of(compact.lowerBound());
    }
    return isSmall()
        ? OptionalLong.of(CompactScheme.route(distances, new Search(0, 0), progress).lowerBound())
        : OptionalLong.empty();
  }

  /** The routes of {@code bounded} under other bounds. Refuses bounds that it cannot meet. */
  public Routes bounded(Bounds bounds) {
    return bounded(
        bounds,
        this::compactRoutes,
        (scheme, shortest) -> scheme.from(shortest, smallStarts(bounds)));
  }

  /** The same under the request's bounds, with each node's label given. */
  public Routes boundedWith(int[] labels) {
    return bounded(
        request.bounds(),
        () -> CompactScheme.withLabels(distances, labels, progress),
        BoundedScheme::keepingLabels);
  }

  private Routes bounded(
      Bounds bounds,
      Supplier<Routes> start,
      BiFunction<BoundedScheme, Routes, Optional<Routes>> search) {
    Refusals.requirePossible(topology, bounds);
    boolean hasChoices = !topology.isForest(); // else each pair has one route
    if (hasChoices) {
      BoundedScheme.requireRoom(topology);
    }
    Routes shortest = start.get();
    boolean fits = shortest.maxEntries() <= bounds.maxEntries();
    if (fits && !(hasChoices && bounds.limitsStretch())) {
      return shortest;
    }
    if (!hasChoices) {
      throw Refusals.notFound(topology, bounds, shortest.maxEntries());
    }
    BoundedScheme scheme = new BoundedScheme(distances, bounds, request.search(), progress);
    return search
        .apply(scheme, shortest)
        .orElseThrow(() -> Refusals.notFound(topology, bounds, shortest.maxEntries()));
  }

  private List<Routes> smallStarts(Bounds bounds) {
    List<Routes> starts = new ArrayList<>();
    if (trees.canSpan()) {
      Routes tree = bestTree();
      starts.add(tree);
      if (tree.maxEntries() > bounds.maxEntries() && bounds.maxEntries() > 1) {
        trees.treeOfDegree(bounds.maxEntries(), tree.nodeWithLabel(0)).ifPresent(starts::add);
      }
      if (bounds.maxEntries() <= 2) {
        Circuit.find(topology, request.search()).ifPresent(starts::add);
      }
    }
    return starts;
  }

  private Routes shortest() {
    Routes routes =
        ShortestScheme.route(
            distances, IntStream.range(0, topology.nodeCount()).toArray(), progress);
    return request.goal() == Goal.RULES
        ? withFewRules(routes, PortMatrix::toRoutesByLabel)
        : routes;
  }

  /** Known tables keep their ties unless asked otherwise, since those need the fewest classes. */
  private Routes compactWithFewRules() {
    Routes routes = compactRoutes();
    boolean free = compact().searched() && isSmall();
    return request.goal() == Goal.RULES || free
        ? withFewRules(routes, PortMatrix::toRoutes)
        : routes;
  }

  private Routes withFewRules(Routes routes, Function<PortMatrix, Routes> toRoutes) {
    if (topology.isForest()) {
      return routes;
    }

    double bytesPerPair = PortMatrix.BYTES_PER_PAIR + ShortestPorts.bytesPerPair(distances.graph());
    AllPairs.requireRoom(topology, "`minimize` rules", topology.nodeCount(), bytesPerPair);

    return PrefixTies.refine(
        routes, distances.ports(), request.goal() == Goal.ENTRIES, toRoutes, progress);
  }

  private boolean isSmall() {
    return topology.nodeCount() <= MOST_NODES_FOR_EXTRAS;
  }

  private Routes balanced() {
    if (topology.isForest()) {
      return routes(Scheme.COMPACT);
    }
    return new BalancedScheme(distances, request, progress)
        .route(this::compact, () -> routes(Scheme.COMPACT));
  }

  private Routes compactRoutes() {
    return compact().routes();
  }

  private CompactScheme.Result compact() {
    if (compact == null) {
      compact = CompactScheme.route(distances, request.search(), progress);
    }
    return compact;
  }

  private Routes bestTree() {
    if (bestTree == null) {
      bestTree = trees.tree();
    }
    return bestTree;
  }
}
