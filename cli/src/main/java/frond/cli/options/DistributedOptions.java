package frond.cli.options;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.cli.console.TextTable;
import frond.plan.Costs;
import frond.plan.Routes;
import frond.plan.request.RoutingRequest;
import frond.routing.distributed.DistributedRouter;
import frond.routing.distributed.DistributedRouter.TableAlgorithm;
import frond.routing.distributed.DistributedRouter.TableShape;
import frond.routing.distributed.DistributedRoutes;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** {@code --distributed}: the nodes make their own labels and tables. */
public final class DistributedOptions {
  @Option(
      names = "--distributed",
      arity = "0..1",
      paramLabel = "ALGORITHM",
      preprocessor = SpareTheInput.class,
      description =
          "Let the nodes make the tables, by messages alone: chandy-misra (the default), toueg or"
              + " netchange. For the schemes compact (the default here), shortest, tree and ils.")
  private @Nullable String algorithmName;

  private @Nullable DistributedRoutes result;

  /** Keeps {@code --distributed abilene} from taking the input for an algorithm. */
  static final class SpareTheInput implements IParameterPreprocessor {
    @Override
    public boolean preprocess(
        Stack<String> rest, CommandSpec command, ArgSpec option, Map<String, Object> info) {
      if (!"=".equals(info.get("separator")) && (rest.isEmpty() || find(rest.peek()).isEmpty())) {
        rest.push(TableAlgorithm.CHANDY_MISRA.toString());
      }
      return false;
    }
  }

  public boolean given() {
    return algorithmName != null;
  }

  /** The routes for a request. Call it only if the option is {@link #given}. */
  public Routes route(Topology topology, RoutingRequest request, Console console) {
    String name = Objects.requireNonNull(algorithmName);
    TableAlgorithm algorithm =
        find(name)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "--distributed takes chandy-misra, toueg or netchange, not '%s'"
                            .formatted(name)));
    TableShape shape =
        switch (request.scheme()) {
          case SHORTEST -> TableShape.PER_DESTINATION;
          case COMPACT -> TableShape.INTERVALS;
          case TREE -> TableShape.TREE;
          case ILS -> TableShape.TREE_WITH_FRONDS;
          default ->
              throw new BadInputException(
                  "--scheme %s is made centrally, so it cannot be --distributed"
                      .formatted(request.scheme()));
        };
    OptionalInt root =
        request.root() == null
            ? OptionalInt.empty()
            : OptionalInt.of(topology.requireNode(request.root()));
    Costs costs = new Costs(topology, request.metricFor(topology));
    result = DistributedRouter.route(costs, algorithm, shape, root, console.progress());
    return result.routes();
  }

  /** Tells what each stage took, if the nodes made the routes; beside JSON, on standard error. */
  public void printStages(Console console) {
    if (result == null) {
      return;
    }
    String root =
        result.roots().size() == 1
            ? "the root " + result.roots().get(0)
            : Text.count(result.roots().size(), "root");
    String total =
        "Made by the nodes, under %s, with %s in %s"
            .formatted(
                root,
                Text.count(result.messages(), "message"),
                Text.count(result.rounds(), "round"));
    if (console.wantsJson()) {
      console.note(total);
      return;
    }
    TextTable table = new TextTable("stage", "messages", "rounds");
    result
        .stages()
        .forEach(
            stage ->
                table.add(stage.name(), Text.count(stage.messages()), Text.count(stage.rounds())));
    console.println(total + ":");
    console.print(table);
  }

  private static Optional<TableAlgorithm> find(String name) {
    return Arrays.stream(TableAlgorithm.values())
        .filter(each -> each.toString().equalsIgnoreCase(name))
        .findFirst();
  }
}
