package frond.controller.app.fabric;

import frond.plan.Plan;
import frond.plan.file.PlanFile;
import frond.plan.request.Bounds;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Goal;
import frond.plan.request.Metric;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.planner.Planner;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.support.Spelling;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The application's settings as keys and values, for a controller that is set up by properties.
 *
 * @param rest where to serve frond's own REST API, if anywhere
 */
public record ModuleSettings(
    RoutingSettings routing, Optional<VerifiedPlan> expected, Optional<InetSocketAddress> rest) {
  /** What a module logs once it has started. */
  public static final String READY = "the routing application is running";

  /** The properties for these settings, with the expected plan in a file. */
  public static Map<String, String> write(
      RoutingSettings settings, Optional<Path> plan, InetSocketAddress rest) {
    RoutingRequest routing = settings.routing();
    Map<String, Object> values = new TreeMap<>();
    values.put("scheme", routing.scheme());
    Optional.ofNullable(routing.metric()).ifPresent(metric -> values.put("metric", metric));
    Optional.ofNullable(routing.root()).ifPresent(root -> values.put("root", root));
    values.put("seed", routing.search().seed());
    values.put("effort", routing.search().effort());
    values.put("minimize", routing.goal());
    values.put("maxEntries", routing.bounds().maxEntries());
    values.put("maxStretch", routing.bounds().maxStretch());
    values.put("meanStretch", routing.bounds().meanStretch());
    values.put("buffers", settings.classes().buffers());
    values.put("classes", settings.classes().scheme());
    values.put("maxClasses", settings.classes().maxClasses());
    plan.ifPresent(file -> values.put("plan", file));
    String host = rest.getAddress().getHostAddress();
    values.put("rest", (host.contains(":") ? "[" + host + "]" : host) + ":" + rest.getPort());
    Map<String, String> texts = new TreeMap<>();
    values.forEach((key, value) -> texts.put(key, value.toString()));
    return texts;
  }

  /** Refuses an unknown key or a bad value by name. A plan's own scheme is the default. */
  public static ModuleSettings read(Map<String, String> properties, Consumer<String> notes) {
    Optional<Plan> plan =
        Optional.ofNullable(properties.get("plan")).map(String::strip).map(ModuleSettings::plan);
    Reader reader = new Reader(plan);
    properties.forEach(
        (key, value) -> {
          try {
            reader.set(key, value.strip());
          } catch (IllegalArgumentException e) {
            throw new BadInputException("the setting %s cannot be '%s'".formatted(key, value));
          }
        });
    Bounds bounds = reader.bounds.equals(Bounds.NONE) ? Bounds.DEFAULT : reader.bounds;
    RoutingSettings settings =
        new RoutingSettings(reader.routing.withBounds(bounds), reader.classes);
    return new ModuleSettings(
        settings,
        plan.map(given -> ExpectedPlan.of(given, settings, notes, Progress.NONE)),
        reader.rest);
  }

  private static Plan plan(String file) {
    return PlanFile.read(Path.of(file))
        .orElseThrow(() -> BadInputException.in(file, "not a plan; frond route -o makes one"));
  }

  private static final class Reader {
    private RoutingRequest routing;
    private ClassRequest classes;
    private Bounds bounds = Bounds.NONE;
    private Optional<InetSocketAddress> rest = Optional.empty();

    Reader(Optional<Plan> plan) {
      routing = plan.map(Planner::routingOf).orElse(RoutingRequest.DEFAULT);
      classes = plan.map(Planner::classesOf).orElse(ClassRequest.DEFAULT);
    }

    void set(String key, String value) {
      switch (key) {
        case "scheme" -> routing = routing.withScheme(choice(key, value, Scheme.values()));
        case "metric" -> routing = routing.withMetric(choice(key, value, Metric.values()));
        case "root" -> routing = routing.withRoot(value);
        case "seed" -> routing = routing.withSeed(Long.parseLong(value));
        case "effort" -> routing = routing.withEffort(Double.parseDouble(value));
        case "minimize" -> routing = routing.withGoal(choice(key, value, Goal.values()));
        case "maxEntries" -> bounds = bounds.withMaxEntries(Integer.parseInt(value));
        case "maxStretch" -> bounds = bounds.withMaxStretch(Double.parseDouble(value));
        case "meanStretch" -> bounds = bounds.withMeanStretch(Double.parseDouble(value));
        case "buffers" -> classes = classes.withBuffers(choice(key, value, BufferModel.values()));
        case "classes" -> classes = classes.withScheme(choice(key, value, ClassScheme.values()));
        case "maxClasses" -> classes = classes.withMaxClasses(Integer.parseInt(value));
        case "rest" -> rest = Optional.of(address(value));
        case "plan" -> {}
        default -> throw new BadInputException("there is no setting named " + key);
      }
    }

    private static <E extends Enum<E>> E choice(String key, String value, E[] choices) {
      String known = Arrays.toString(choices).toLowerCase(Locale.ROOT);
      return Spelling.find(value, choices)
          .orElseThrow(
              () ->
                  new BadInputException(
                      "the setting %s must be one of %s, not '%s'".formatted(key, known, value)));
    }

    private static InetSocketAddress address(String value) {
      URI uri = URI.create("//" + value);
      InetSocketAddress address = new InetSocketAddress(uri.getHost(), uri.getPort());
      if (address.isUnresolved()) {
        throw new IllegalArgumentException(value);
      }
      return address;
    }
  }
}
