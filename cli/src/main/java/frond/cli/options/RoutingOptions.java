package frond.cli.options;

import frond.cli.console.Flags;
import frond.cli.console.Reads;
import frond.plan.request.Goal;
import frond.plan.request.Request;
import frond.plan.request.RequestCodec;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.request.Setting;
import frond.topologies.formats.DemandFiles;
import frond.topologies.model.Metric;
import frond.topologies.read.Loaded;
import frond.topologies.support.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How a topology is routed. */
public final class RoutingOptions {
  private static final String ROUTE_SEED = "--route-seed";

  @Option(
      names = "--scheme",
      paramLabel = "NAME",
      split = ",",
      description =
          "One of ${COMPLETION-CANDIDATES}; a list, where a command compares. Default: balanced.")
  private List<Scheme> schemes = new ArrayList<>();

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description =
          "hops, cost, delay or bandwidth. Default: cost where links have weights, else hops.")
  private @Nullable Metric metric;

  @Option(
      names = "--root",
      paramLabel = "NODE",
      description =
          "For tree, ils and updown: search from this node, trying neighbours in file order.")
  private @Nullable String root;

  @Option(
      names = "--max-entries",
      paramLabel = "K",
      description = "For bounded: at most K entries at each node, at the least stretch.")
  private @Nullable Integer maxEntries;

  @Option(
      names = "--max-stretch",
      paramLabel = "X",
      description = "For bounded: no route costs over X times the least, with the fewest entries.")
  private @Nullable Double maxStretch;

  @Option(
      names = "--mean-stretch",
      paramLabel = "X",
      description = "For bounded: the same on average. With no bound: 1.1, and --max-stretch 3.")
  private @Nullable Double meanStretch;

  @Option(
      names = "--paths",
      paramLabel = "K",
      description = "At most K ports in an entry; 1 gives each pair a single path.")
  private @Nullable Integer paths;

  @Option(
      names = "--demands",
      paramLabel = "FILE",
      description = "The traffic that balanced spreads: lines of FROM TO AMOUNT.")
  @Reads
  private @Nullable Path demands;

  @Option(
      names = "--minimize",
      paramLabel = "WHAT",
      description =
          "For compact and shortest: among equally short ports, pick those that save entries"
              + " (default) or rules.")
  private @Nullable Goal goal;

  @Option(
      names = "--effort",
      paramLabel = "X",
      description = "Search X times as long as by default; 0 takes the first answer.")
  private @Nullable Double effort;

  @Option(names = ROUTE_SEED, paramLabel = "S", description = "Seeds the search for routes.")
  private @Nullable Long seed;

  private boolean compares;

  /** A command that has no seed of its own, as for traffic, takes {@code --seed} for the routes. */
  @Spec(Spec.Target.MIXEE)
  void mixInto(CommandSpec command) {
    command.modelTransformer(
        spec -> {
          OptionSpec option = spec.findOption(ROUTE_SEED);
          if (option != null && spec.findOption("--seed") == null) {
            spec.remove(option);
            spec.addOption(option.toBuilder().names("--seed", ROUTE_SEED).build());
          }
          return spec;
        });
  }

  /** The schemes that the user named. Only a command that asks for them takes several. */
  public Set<Scheme> schemes() {
    compares = true;
    return Set.copyOf(schemes);
  }

  boolean listsSeveralSchemes() {
    return Set.copyOf(schemes).size() > 1;
  }

  /** The scheme that the user named. Of several it is the first, or the one that bounds are for. */
  public Optional<Scheme> scheme() {
    if (!compares && listsSeveralSchemes()) {
      throw new BadInputException(
          "--scheme takes one name here; compare, analyze, report and sweep take a list");
    }
    boolean hasBounds = maxEntries != null || maxStretch != null || meanStretch != null;
    return hasBounds && schemes.contains(Scheme.BOUNDED)
        ? Optional.of(Scheme.BOUNDED)
        : schemes.stream().findFirst();
  }

  /** Whether the user gave any of these options. */
  public boolean given() {
    return demands != null || !values().isEmpty();
  }

  /** Whether they ask for nothing that rules out evenly spread single paths. */
  boolean allowsSpreading() {
    return demands == null
        && scheme().orElse(Scheme.BALANCED) == Scheme.BALANCED
        && Set.of(Setting.SCHEME, Setting.PATHS, Setting.EFFORT, Setting.SEED)
            .containsAll(values().keySet());
  }

  /** The request without demands, for a network that is not known yet. */
  public RoutingRequest request() {
    return request(RoutingRequest.DEFAULT);
  }

  /** The options given, and {@code defaults} for the rest. */
  RoutingRequest request(RoutingRequest defaults) {
    return RequestCodec.read(values(), Request.DEFAULT.with(defaults)).routing();
  }

  /** The request, with the demands of {@code --demands} or else those of the topology's file. */
  public RoutingRequest request(Loaded loaded, Consumer<String> notes) {
    RoutingRequest request = request();
    boolean used =
        schemes.isEmpty()
            ? compares || request.scheme().takesRoot()
            : schemes.stream().anyMatch(Scheme::takesRoot);
    if (root != null && !used) {
      notes.accept(
          "--root is for the schemes tree, ils and updown; " + request.scheme() + " has no root");
    }
    return request.withDemands(
        demands == null
            ? loaded.demands().orElse(null)
            : DemandFiles.read(demands, loaded.topology(), notes));
  }

  private Map<Setting, String> values() {
    Map<Setting, String> values = new EnumMap<>(Setting.class);
    Flags.put(values, Setting.SCHEME, scheme().orElse(null));
    Flags.put(values, Setting.METRIC, metric);
    Flags.put(values, Setting.ROOT, root);
    Flags.put(values, Setting.MAX_ENTRIES, maxEntries);
    Flags.put(values, Setting.MAX_STRETCH, maxStretch);
    Flags.put(values, Setting.MEAN_STRETCH, meanStretch);
    Flags.put(values, Setting.PATHS, paths);
    Flags.put(values, Setting.MINIMIZE, goal);
    Flags.put(values, Setting.EFFORT, effort);
    Flags.put(values, Setting.SEED, seed);
    return values;
  }
}
