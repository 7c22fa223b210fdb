package frond.plan.request;

import frond.topologies.model.Metric;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;
import frond.topologies.text.Source;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A request as settings and their values, for the command line, the plan file, REST, properties and
 * the page alike. Demands are data of a network, and travel apart.
 */
public final class RequestCodec {
  private final Map<Setting, String> values;

  private RequestCodec(Map<Setting, String> values) {
    this.values = values;
  }

  /** The values, each a number or a string. What is not set or sets no limit is left out. */
  public static Map<Setting, Object> write(Request request) {
    RoutingRequest routing = request.routing();
    Map<Setting, Object> values = new EnumMap<>(Setting.class);
    values.put(Setting.SCHEME, Spelling.of(routing.scheme()));
    Optional.ofNullable(routing.metric())
        .ifPresent(metric -> values.put(Setting.METRIC, Spelling.of(metric)));
    Optional.ofNullable(routing.root()).ifPresent(root -> values.put(Setting.ROOT, root));
    values.put(Setting.SEED, routing.search().seed());
    values.put(Setting.EFFORT, routing.search().effort());
    values.put(Setting.MINIMIZE, Spelling.of(routing.goal()));
    Bounds bounds = routing.scheme() == Scheme.BOUNDED ? routing.bounds() : Bounds.NONE;
    putLimit(values, Setting.MAX_ENTRIES, bounds.maxEntries(), Bounds.NONE.maxEntries());
    putLimit(values, Setting.MAX_STRETCH, bounds.maxStretch(), Bounds.NONE.maxStretch());
    putLimit(values, Setting.MEAN_STRETCH, bounds.meanStretch(), Bounds.NONE.meanStretch());
    putLimit(values, Setting.PATHS, routing.paths(), RoutingRequest.ANY_PATHS);
    values.put(Setting.BUFFERS, Spelling.of(request.classes().buffers()));
    values.put(Setting.CLASSES, Spelling.of(request.classes().scheme()));
    putLimit(values, Setting.MAX_CLASSES, request.classes().maxClasses(), ClassRequest.NO_LIMIT);
    if (request.classes().protection() != Protection.NONE) {
      values.put(Setting.PROTECT, Spelling.of(request.classes().protection()));
    }
    return values;
  }

  private static void putLimit(
      Map<Setting, Object> values, Setting setting, Object limit, Object none) {
    if (!limit.equals(none)) {
      values.put(setting, limit);
    }
  }

  /**
   * The values given, and {@code defaults} for the rest. An empty metric or root is not set. A
   * bound alone asks for the scheme {@code bounded}, the fewest rules for {@code compact} in place
   * of {@code balanced}, and a limit on classes alone for {@code fewest}.
   */
  public static Request read(Map<Setting, String> values, Request defaults) {
    RequestCodec codec = new RequestCodec(values);
    return new Request(codec.routing(defaults.routing()), codec.classes(defaults.classes()));
  }

  private RoutingRequest routing(RoutingRequest defaults) {
    Bounds bounds =
        new Bounds(
            whole(Setting.MAX_ENTRIES).orElse(Bounds.NONE.maxEntries()),
            number(Setting.MAX_STRETCH).orElse(Bounds.NONE.maxStretch()),
            number(Setting.MEAN_STRETCH).orElse(Bounds.NONE.meanStretch()));
    boolean bounded = !bounds.equals(Bounds.NONE);
    Optional<Goal> goal = choice(Setting.MINIMIZE, Goal.values());
    boolean fewRules = goal.equals(Optional.of(Goal.RULES)) && defaults.goal() != Goal.RULES;
    Scheme implied =
        fewRules && defaults.scheme() == Scheme.BALANCED ? Scheme.COMPACT : defaults.scheme();
    Scheme scheme =
        choice(Setting.SCHEME, Scheme.values()).orElse(bounded ? Scheme.BOUNDED : implied);
    if (bounded && scheme != Scheme.BOUNDED) {
      throw new BadInputException(
          "`scheme` %s keeps to no bound on entries or stretch; `scheme` bounded does"
              .formatted(scheme));
    }
    return new RoutingRequest(
        scheme,
        isEmpty(Setting.METRIC)
            ? null
            : choice(Setting.METRIC, Metric.values()).orElse(defaults.metric()),
        isEmpty(Setting.ROOT) ? null : values.getOrDefault(Setting.ROOT, defaults.root()),
        new Search(
            parsed(Setting.SEED, "a whole number", text -> new BigDecimal(text).longValueExact())
                .orElse(defaults.search().seed()),
            number(Setting.EFFORT).orElse(defaults.search().effort())),
        goal.orElse(defaults.goal()),
        bounded ? bounds : defaults.bounds(),
        whole(Setting.PATHS).orElse(defaults.paths()),
        defaults.demands());
  }

  private ClassRequest classes(ClassRequest defaults) {
    Optional<Integer> limit = whole(Setting.MAX_CLASSES);
    return new ClassRequest(
        choice(Setting.BUFFERS, BufferModel.values()).orElse(defaults.buffers()),
        choice(Setting.CLASSES, ClassScheme.values())
            .orElse(limit.isPresent() ? ClassScheme.FEWEST : defaults.scheme()),
        limit.orElse(defaults.maxClasses()),
        choice(Setting.PROTECT, Protection.values()).orElse(defaults.protection()));
  }

  private boolean isEmpty(Setting setting) {
    return "".equals(values.get(setting));
  }

  private <E extends Enum<E>> Optional<E> choice(Setting setting, E[] choices) {
    return parsed(
        setting,
        "one of " + Spelling.listed(choices),
        text -> Spelling.find(text, choices).orElseThrow(IllegalArgumentException::new));
  }

  private Optional<Integer> whole(Setting setting) {
    return parsed(setting, "a whole number", text -> new BigDecimal(text).intValueExact());
  }

  private Optional<Double> number(Setting setting) {
    return parsed(setting, "a number", Double::valueOf);
  }

  private <T> Optional<T> parsed(Setting setting, String expected, Function<String, T> parser) {
    Optional<String> text = Optional.ofNullable(values.get(setting)).map(String::strip);
    try {
      return text.map(parser);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new BadInputException(
          "%s must be %s, not %s".formatted(setting, expected, Source.quote(text.orElseThrow())));
    }
  }
}
