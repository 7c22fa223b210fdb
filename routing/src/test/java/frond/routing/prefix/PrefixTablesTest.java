package frond.routing.prefix;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.request.ClassRequest;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.testing.RandomPlans;
import frond.routing.planner.Planner;
import frond.routing.planner.Replanner;
import frond.routing.scheme.Networks;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PrefixTablesTest {
  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  private static Routes route(Topology topology, Scheme scheme) {
    return Router.route(topology, RoutingRequest.of(scheme).withEffort(0.1), Progress.NONE);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rulesGiveTheTablesPortsAndDropAllElse(int seed) {
    for (Routes routes :
        List.of(
            route(Networks.untidy(seed), Scheme.ILS),
            route(Networks.broken(seed), Scheme.SHORTEST),
            route(Networks.broken(seed), Scheme.COMPACT))) {
      assertFaithful(routes, PrefixTables.of(routes));
      assertFaithful(routes, unpadded(routes));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rulesGiveTheTablesGroups(int seed) {
    Random random = new Random(seed);
    Topology topology = RandomPlans.network(random);
    Routes routes = RandomPlans.routes(topology, true, 0, random);
    PrefixTables tables = PrefixTables.of(routes);
    for (int node = 0; node < topology.nodeCount(); node++) {
      IntervalTable table = routes.table(node);
      for (IntervalTable.Entry entry : table.entries()) {
        int destination = routes.nodeWithLabel(entry.from());
        if (topology.isEndpoint(destination)) {
          assertThat(
                  tables.rules(node).stream()
                      .filter(rule -> rule.matches(tables.address(destination)))
                      .findFirst()
                      .flatMap(rule -> rule.ports(table)))
              .contains(entry.ports());
        }
      }
    }
  }

  private static PrefixTables unpadded(Routes routes) {
    Leaves leaves = new Leaves(routes);
    return new PrefixTables(routes.topology(), leaves, AddressTree.dense(leaves.count()));
  }

  private static void assertFaithful(Routes routes, PrefixTables tables) {
    Topology topology = routes.topology();
    List<List<PrefixRule>> rules =
        IntStream.range(0, topology.nodeCount()).mapToObj(tables::rules).toList();
    Map<Integer, Integer> owners = new HashMap<>();
    IntStream.of(topology.endpoints()).forEach(node -> owners.put(tables.address(node), node));
    assertThat(owners).hasSize(topology.endpoints().length);
    Reachability reachability = new Reachability(topology);
    for (int source : topology.endpoints()) {
      for (int address = 0; address < 1 << tables.bits(); address++) {
        Integer owner = owners.get(address);
        boolean arrives = owner != null && reachability.from(source).test(owner);
        int node = source;
        int action = action(rules.get(node), address);
        for (int hops = 0; action >= 0; hops++) {
          assertThat(hops).isLessThan(topology.nodeCount());
          assertThat(!arrives || action == routes.port(node, owner)).isTrue();
          node = topology.neighbour(node, action);
          action = action(rules.get(node), address);
        }
        boolean taken = action == PrefixRule.LOCAL && address == tables.address(node);
        assertThat(taken).isEqualTo(arrives);
      }
    }
  }

  private static int action(List<PrefixRule> rules, int address) {
    for (PrefixRule rule : rules) {
      if (rule.matches(address)) {
        return rule.action();
      }
    }
    return PrefixRule.DROP;
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noSetOfPrefixesIsSmaller(int seed) {
    Random random = new Random(seed * 31L);
    int[] actions = random.ints(16, PrefixRule.DROP, 3).toArray();
    Runs runs = new Runs();
    IntStream.range(0, actions.length).forEach(leaf -> runs.add(leaf, actions[leaf]));
    List<PrefixRule> rules = Ortc.rules(AddressTree.dense(actions.length), runs);
    assertThat(IntStream.range(0, actions.length).map(at -> action(rules, at)).toArray())
        .isEqualTo(actions);
    assertThat(rules).hasSize(fewest(actions, 0, actions.length, PrefixRule.DROP));
  }

  /** Tries every action, and no rule, at every prefix. */
  private static int fewest(int[] actions, int from, int size, int inherited) {
    if (size == 1) {
      return actions[from] == inherited ? 0 : 1;
    }
    int half = size / 2;
    return IntStream.range(PrefixRule.DROP, 3)
        .map(
            action ->
                (action == inherited ? 0 : 1)
                    + fewest(actions, from, half, action)
                    + fewest(actions, from + half, half, action))
        .min()
        .orElseThrow();
  }

  @Test
  void paddingSavesRulesOnATree() {
    Routes routes = route(Topologies.get("tree:3,3"), Scheme.COMPACT);
    assertThat(PrefixTables.of(routes).ruleCount()).isLessThan(unpadded(routes).ruleCount());
  }

  @Test
  void addressesOutlastAFailure() {
    Topology whole = Topologies.get("abilene");
    Routes before = route(whole, Scheme.COMPACT);
    Plan plan =
        Planner.plan(
            before, RoutingRequest.of(Scheme.COMPACT), ClassRequest.DEFAULT, Progress.NONE);
    Routes after =
        new Replanner(plan).replan(List.of(), link -> link < 3, Progress.NONE).plan().routes();
    PrefixTables old = PrefixTables.of(before);
    PrefixTables renewed = old.withRoutes(after);
    assertFaithful(after, renewed);
    assertThat(IntStream.of(whole.endpoints()))
        .allMatch(node -> renewed.address(node) == old.address(node));
  }
}
